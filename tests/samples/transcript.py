"""A transcript is a list of steps, each a `request` to a server and its `answer`. This asks, and compares.

A request is `{"get": path}`, `{"post": path, "body": command}` or `{"topics": "retained"}`.
"""

import json
import time

from tests.rig.mqtt import Subscriber
from tests.samples.corrected import as_asked_today, comparable
from tests.samples.wording import Wording, is_event, keeps_its_numbers, parts_of

VARIES = "<varies>"
"""Stands in an expected answer for a value that must be there, but may be anything."""
STORED_TOPICS = ("game", "box_score", "results", "undone", "inspections", "assignment")
PATIENCE_S = 10


class Visitor:
    def __init__(self, server):
        self.server = server
        self._subscriber = Subscriber(server.mqtt_port)

    def close(self):
        self._subscriber.close()

    def ask(self, request):
        if "topics" in request:
            return self._topics()
        if "post" in request:
            status, body = self.server.request("POST", request["post"], as_asked_today(request["body"]))
        else:
            status, body = self.server.request("GET", request["get"])
        if not isinstance(body, bytes):
            return {"status": status, "json": body}
        if request["get"].endswith("format=json"):
            return {"status": status, "json": json.loads(body)}
        if request["get"].endswith("format=replay"):
            return {"status": status, "json": [json.loads(line) for line in body.splitlines()], "file": body.decode()}
        return {"status": status, "lines": body.decode().splitlines(keepends=True)}

    def faults(self, step, wording):
        """How today's answer departs from the step's. A read is repeated, since the feed and the desk lag a command."""
        # A replay file is kept to be played. Its lines are compared as JSON, so that they may gain fields.
        expected = {key: value for key, value in step["answer"].items() if key != "file"}
        deadline = time.monotonic() + PATIENCE_S
        while found := list(differences(*comparable(expected, self.ask(step["request"])), wording)):
            if "post" in step["request"] or time.monotonic() > deadline:
                break
            time.sleep(0.02)
        return found

    def _topics(self):
        """Stored topics are a list, so that one which should have been cleared does not pass as an added field."""
        latest = {topic: payload for topic, payload, _ in list(self._subscriber.messages)}
        stored, display = [], {}
        for topic, payload in sorted(latest.items()):
            kind = topic.split("/")[2]
            if payload and kind in STORED_TOPICS:
                stored.append({"topic": topic, "payload": json.loads(payload)})
            elif payload and kind == "display":
                display[topic] = payload
        return {"stored": stored, "display": display}


def wording_of(steps):
    """What a transcript shows of its journal. An event that was made during the visit has no fixed time."""
    names, stored, made_anew, texts = set(), set(), set(), set()
    for step in steps:
        command = step["request"].get("body", {})
        is_new_move = "type" in command and command["type"] != "undo" and "id" not in command
        for it in parts_of(step["answer"]):
            if isinstance(it, str):
                texts.add(it)
            if not isinstance(it, dict):
                continue
            names |= {it[key] for key in ("name", "short_name") if isinstance(it.get(key), str)}
            if is_event(it):
                (made_anew if it["time"] == VARIES else stored).add(it["text"])
            elif isinstance(it.get("undo"), str):
                (made_anew if is_new_move else stored).add(it["undo"])
    return Wording(names - {""}, stored, made_anew, texts)


def differences(expected, actual, wording=None, where="answer", keys=()):
    """An object may gain fields, and text may change as `wording` allows. Nothing else may change."""
    if expected == VARIES:
        return
    if keys[-2:] == ("guide", "limits"):
        if not keeps_its_numbers(expected, actual):
            yield f"{where} has lost a number"
    elif isinstance(expected, dict) and isinstance(actual, dict):
        if is_event(expected) and expected["time"] != VARIES:
            wording = None  # All of it was stored.
        for key, value in expected.items():
            if key in actual:
                yield from differences(value, actual[key], wording, f"{where}.{key}", (*keys, key))
            else:
                yield f"{where}.{key} is gone"
    elif isinstance(expected, list) and isinstance(actual, list):
        if len(expected) != len(actual):
            yield f"{where} had {len(expected)} items, and has {len(actual)}"
        for index, (old, new) in enumerate(zip(expected, actual, strict=False)):
            yield from differences(old, new, wording, f"{where}[{index}]", keys)
    elif expected != actual or isinstance(expected, bool) != isinstance(actual, bool):
        are_texts = isinstance(expected, str) and isinstance(actual, str)
        if not (wording and are_texts and wording.allows(keys, expected, actual)):
            yield f"{where} was {expected!r:.300}, and is {actual!r:.300}"
