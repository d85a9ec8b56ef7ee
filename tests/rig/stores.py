"""A journal and its records, with no server."""

import contextlib
import shutil

from buzzboard.game.past import find_game, list_games
from buzzboard.game.recorder import GameRecorder
from buzzboard.program import RECORD_TYPES
from buzzboard.store.journal import DataFolder, Journal
from buzzboard.store.records import JournalHistory
from tests.rig.referee import RULESETS


class OpenJournal:
    def __init__(self, path, *, durable=False):
        with contextlib.ExitStack() as on_failure:
            self.folder = on_failure.enter_context(contextlib.closing(DataFolder(path)))
            self.journal = Journal(self.folder, "table1", RECORD_TYPES.describe)
            on_failure.pop_all()
        self.history = JournalHistory(self.journal, RECORD_TYPES)
        self.games = GameRecorder(RULESETS, self.history)
        self.loaded = self.games.load()
        if not durable:
            self.db.execute("PRAGMA synchronous = OFF")

    @property
    def db(self):
        return self.journal._file.db

    @property
    def notice(self):
        return " ".join(self.journal.notices)

    def play(self, *commands):
        return [self.games.submit(command) for command in commands][-1].view

    def as_if_killed(self, path):
        """A copy of the folder as it is now, with its log not yet folded in."""
        return shutil.copytree(self.folder.path, path)

    def everything(self):
        """All that a user could ask to see."""
        games = [find_game(self.history, listed["game"]["game_id"]) for listed in list_games(self.history)]
        others = [self.history.open_record(noun) for noun in ("inspection", "tournament")]
        return [(past.game, past.commands, past.events) for past in games], others, self.journal.events(0, 10**6)

    def close(self):
        self.journal.close()
        self.folder.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


def flip(path, offset, bit=0):
    content = bytearray(path.read_bytes())
    content[offset] ^= 1 << bit
    path.write_bytes(content)
