"""A table's or an arena's rulesets, for their routes."""

import asyncio
from dataclasses import dataclass
from functools import partial
from typing import Literal

from typing_extensions import TypedDict

from buzzboard.base import Json, Malformed, StoredType, name_key
from buzzboard.rulesets._file import ruleset_file
from buzzboard.rulesets.catalog import Rulesets
from buzzboard.rulesets.ruleset import built_in, merged, shipped
from buzzboard.rulesets.storage import MAX_RULESETS, Contents, RulesetPlanner, called, no_such_ruleset, read_contents
from buzzboard.store.journal import NoteType
from buzzboard.store.records import Recorder, RecordStore, plan_request


@dataclass(frozen=True, slots=True)
class UsualRuleset:
    name: str | None


USUAL_NOTE = NoteType("usual_ruleset", StoredType(UsualRuleset, [lambda old: {"name": old["text"] or None}]))


class ListedRuleset(TypedDict):
    name: str
    source: Literal["built_in", "file", "saved"]
    revision: int
    """It is 0 unless the ruleset is saved."""
    copied_from: str
    """For one that is not saved, the tournament's rules, which its file is laid over."""


class WholeRuleset(ListedRuleset):
    rules: Json
    """Shaped like a ruleset file, with every key but the name."""
    copied_rules: Json
    """Those of `copied_from`, as they were when the copy was made."""


class RulesetsView(TypedDict):
    rulesets: list[ListedRuleset]
    usual: str
    trouble: str | None
    """Why `usual` is not the ruleset that was chosen."""
    fixed_by: str | None
    """What keeps the page from choosing the usual rules, in words."""
    removed: list[str]
    """Those that can be put back, the latest first."""
    most: int
    """How many can be saved."""


class RulesetStore:
    def __init__(self, rulesets: Rulesets, store: RecordStore, fixed_by: str | None) -> None:
        self.rulesets = rulesets
        self._turn_to_export = asyncio.Lock()
        self._store = store
        self._fixed_by = fixed_by
        self._contents = Contents()

    async def open(self) -> None:
        await self._store.submit(self._read)

    async def command(self, request: Json) -> RulesetsView:
        await self._store.submit(partial(self._enter, request), self._announce)
        return self.view()

    def view(self) -> RulesetsView:
        contents = self._contents
        saved = sorted((it.ruleset.name for it in contents.saved), key=name_key)
        listed = [self._listed(name, contents) for name in (*self.rulesets.unchangeable, *saved)]
        removed = dict.fromkeys(it.ruleset.name for it in contents.removed)
        return {
            "rulesets": listed,
            "usual": self.rulesets.default.name,
            "trouble": self.rulesets.trouble,
            "fixed_by": self._fixed_by,
            "removed": [name for name in removed if not called(name, contents.saved)],
            "most": MAX_RULESETS,
        }

    def whole(self, name: str) -> WholeRuleset:
        """A saved one is given unchecked, so that a value which a later release refuses can be seen and mended."""
        contents, tournament = self._contents, built_in().values()
        if found := called(name, contents.saved):
            saved = found.ruleset
            rules, copied = merged(tournament, saved.values), merged(tournament, saved.copied_values)
            return {**self._listed(saved.name, contents), "rules": rules, "copied_rules": copied}
        try:
            ruleset = self.rulesets.choose(name)
        except Malformed:
            raise no_such_ruleset(name) from None
        return {**self._listed(ruleset.name, contents), "rules": ruleset.values(), "copied_rules": tournament}

    async def export(self, name: str) -> tuple[str, bytes]:
        """Its name as it is spelt, and its file. Anyone may ask, so they take turns, and off the event loop."""
        ruleset = self.rulesets.choose(self.whole(name)["name"])
        async with self._turn_to_export:
            return ruleset.name, await asyncio.to_thread(ruleset_file, ruleset)

    def _listed(self, name: str, contents: Contents) -> ListedRuleset:
        if found := called(name, contents.saved):
            copied_from = found.ruleset.copied_from
            return ListedRuleset(name=name, source="saved", revision=found.revision, copied_from=copied_from)
        is_shipped = self.rulesets.unchangeable.get(name) in shipped()
        source: Literal["built_in", "file"] = "built_in" if is_shipped else "file"
        return ListedRuleset(name=name, source=source, revision=0, copied_from=built_in().name)

    def _enter(self, request: Json) -> None:
        history, journal = self._store.history, self._store.journal
        if history.is_resend(request):
            return
        planner = RulesetPlanner(self.rulesets, self._contents, self._usual(), self._fixed_by)
        plan, command = plan_request(planner, request, None)
        usual = planner.usual_after(planner.parse(request, None))
        with history.transaction():
            Recorder(planner, history).execute(plan, command, request)
            USUAL_NOTE.write(journal, UsualRuleset(usual))
        self._read()

    def _usual(self) -> str | None:
        return note.name if (note := USUAL_NOTE.read(self._store.journal)) else None

    def _read(self) -> None:
        """On the journal's thread, so that the very next command finds the change."""
        contents = read_contents(self._store.history, self.rulesets.unchangeable)
        values = {it.ruleset.name: it.ruleset.values for it in contents.saved}
        usual = None if self._fixed_by else self._usual()
        self.rulesets.take_saved(dict(sorted(values.items(), key=lambda it: name_key(it[0]))), usual)
        self._contents = contents

    def _announce(self, _: None) -> None:
        for listener in self.rulesets.on_change:
            listener()
