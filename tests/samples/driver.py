"""Enters the commands that fill a store. Each must be accepted."""

import itertools
import time

PLAY, INSPECTION, DESK = "/api/commands", "/api/inspection", "/api/tournament"
ID_EVERY = 7
SETTLE_S = 0.5
"""Long enough for the feed and the desk to catch up, where nothing shows that they have."""


def command(kind, /, **fields):
    return {"type": kind, **fields}


class Driver:
    def __init__(self, server, coverage):
        self.server = server
        self.with_ids = []
        """The path and the body of each command that had an `id`."""
        self._coverage = coverage
        self._counts = {path: itertools.count() for path in (PLAY, INSPECTION, DESK)}

    def play(self, *commands):
        return [self._send(PLAY, each) for each in commands][-1]["game"]

    def inspect(self, *commands):
        return [self._send(INSPECTION, each) for each in commands][-1]["inspection"]

    def desk(self, kind, **fields):
        return self._send(DESK, command(kind, **fields))["tournament"]

    def settle(self):
        time.sleep(SETTLE_S)

    def _send(self, path, body):
        if next(self._counts[path]) % ID_EVERY == 0:
            body = {"id": f"sample-{len(self.with_ids)}"} | body
        status, answer = self.server.request("POST", path, body)
        assert status == 200, (body, answer)
        if "id" in body:
            self.with_ids.append((path, body))
        self._coverage.note_command(path, body["type"], (answer.get("game") or {}).get("sport"))
        return answer
