"""A season of 32 teams and 17 weeks, played out on one table, alone in its journal and as one of ten.

The other nine are heard as if from other tables, with the first one's finals. With BUZZBOARD_PLAY_ALL set they are
played out on this table too, which takes five minutes more.
"""

import asyncio
import contextlib
import os
import random
import shutil
import time
from collections import defaultdict
from statistics import median

from buzzboard.base import write_json
from buzzboard.feed.address import MAX_RETAINED
from buzzboard.league.leaders import leaders
from buzzboard.league.service import Desk
from buzzboard.program import RECORD_TYPES
from buzzboard.store.records import RecordStore
from buzzboard.system.broadcaster import Broadcaster
from tests.rig import league
from tests.rig.busy_day import size_of
from tests.rig.mqtt import Subscriber
from tests.rig.referee import RULESETS
from tests.rig.server import Server
from tests.rig.stores import OpenJournal
from tests.rig.tools import until

WEEKS, GAMES, SEASONS = 17, 272, 10
READINGS, STARTS = 21, 41
NOISE = 1.1
"""What "no slower" allows for the noise between starts."""


def heard_again(finals):
    """Gives a way to play each match: one of these finals, as a new game between the match's teams."""

    def play(state, match):
        final, match_id = finals[state.matches.index(match)], state.match_id(match)
        teams = {side: final[side] | {"name": getattr(match, side)} for side in ("home", "away")}
        return final | teams | {"match_id": match_id, "game_id": f"game-{match_id}", "journal_id": "elsewhere"}

    return play


def store_seasons(one, ten):
    """Gives the id of the season that both hold."""
    chance = random.Random(1)
    with OpenJournal(one) as store:
        season, finals = league.season(store, "Season 1", league.TEAMS, WEEKS, league.on_its_table(store, chance))
    shutil.copytree(one, ten)
    with OpenJournal(ten) as store:
        play = league.on_its_table(store, chance) if os.environ.get("BUZZBOARD_PLAY_ALL") else heard_again(finals)
        for year in range(2, SEASONS + 1):
            league.season(store, f"Season {year}", league.TEAMS, WEEKS, play)
    return season


async def standings_of(desk, season):
    view = desk._view(None, await desk.state_of(season))
    assert sum(it.wins + it.losses + it.ties for it in view["tournament"]["standings"]) == 2 * GAMES
    return write_json(view)


async def leaders_of(desk, season):
    state = await desk.state_of(season)
    best = leaders(state, await desk.box_scores.sums(state))
    assert best["games"] == GAMES
    return write_json(best)


async def reading_ms(journals, season, read):
    """By turns, and each time by a new desk, which has loaded and summed nothing."""
    stores, times, answers = [RecordStore(it.journal, RECORD_TYPES) for it in journals], [[] for _ in journals], set()
    for _ in range(READINGS):
        for store, taken in zip(stores, times, strict=True):
            desk = Desk(store, RULESETS, Broadcaster())
            started = time.perf_counter()
            answers.add(await read(desk, season))
            taken.append((time.perf_counter() - started) * 1000)
    assert len(answers) == 1
    return [median(taken) for taken in times]


def with_statistics(heard):
    return {topic for topic, payload, _ in list(heard.messages) if '"statistics":{' in payload}


def settle(table):
    """A first start notes each recent final's statistics, as a table in use does at each final."""
    with contextlib.closing(Subscriber(table.start().mqtt_port, "buzzboard/+/results/+")) as heard:
        until(lambda: len(with_statistics(heard)) == MAX_RETAINED, timeout=300)
    table.stop()


def starting_s(tables):
    times = defaultdict(list)
    for _ in range(STARTS):
        for table in tables:
            started = time.monotonic()
            table.start()
            times[table].append(time.monotonic() - started)
            table.stop()
    return [median(times[table]) for table in tables]


def run(figures, folder):
    one, ten = folder / "one", folder / "ten"
    season = store_seasons(one, ten)
    figures.show("ten seasons on disk", size_of(ten) / 1e6, "MB", baseline=("one", size_of(one) / 1e6))

    with OpenJournal(one) as small, OpenJournal(ten) as large:
        for check in filter(None, (it.journal._file.later_check for it in (small, large))):
            check.wait()
        for name, read in (("standings", standings_of), ("leaders", leaders_of)):
            with_one, with_ten = asyncio.run(reading_ms((small, large), season, read))
            figures.show(f"the {name}, with ten", with_ten, "ms", baseline=("with one", with_one), ratio_at_most=1.5)

    with contextlib.ExitStack() as stack:
        tables = [stack.enter_context(contextlib.closing(Server(it, "--manual"))) for it in (one, ten, folder / "none")]
        for table in tables[:2]:
            settle(table)
        with_one, with_ten, with_none = starting_s(tables)
    figures.show("serving, with ten", with_ten, "s", baseline=("with one", with_one), ratio_at_most=NOISE)
    figures.show("serving, with one", with_one, "s", baseline=("with an empty journal", with_none))
