"""One sample on disk: a folder with a store's files and the transcript of a visit to it, each compressed."""

import contextlib
import json
import lzma
from dataclasses import dataclass
from pathlib import Path

from tests.rig.mqtt import Mosquitto
from tests.samples.transcript import Visitor

STORE_FILES = ("journal.sqlite", "journal.sqlite-wal", "last-commit")
TRANSCRIPT = "expected.json.xz"


@dataclass(frozen=True)
class Sample:
    folder: Path

    def save_store(self, data):
        self.folder.mkdir(parents=True)
        for name in STORE_FILES:
            if (data / name).exists():
                self._write(f"{name}.xz", (data / name).read_bytes())

    def unpack_store(self, data):
        data.mkdir(parents=True)
        for name in STORE_FILES:
            if (packed := self.folder / f"{name}.xz").exists():
                (data / name).write_bytes(lzma.decompress(packed.read_bytes()))

    def save_transcript(self, steps):
        """A step to a line, for `xzgrep`."""
        self._write(TRANSCRIPT, ("[\n" + ",\n".join(map(json.dumps, steps)) + "\n]\n").encode())

    def transcript(self):
        return json.loads(lzma.decompress((self.folder / TRANSCRIPT).read_bytes()))

    @contextlib.contextmanager
    def served(self, data, server_type):
        """A visitor to a fresh start on a copy. An arena gets an empty broker, so it knows only what it stored."""
        self.unpack_store(data)
        with contextlib.ExitStack() as stack:
            if self.folder.name == "arena":
                broker = stack.enter_context(contextlib.closing(Mosquitto())).start()
                server = server_type(data, "--broker", broker.url, verb="arena")
            else:
                server = server_type(data, "--manual")
            stack.enter_context(contextlib.closing(server)).start()
            yield stack.enter_context(contextlib.closing(Visitor(server)))

    def _write(self, name, content):
        (self.folder / name).write_bytes(lzma.compress(content, preset=6 | lzma.PRESET_EXTREME))
