"""The record layer by itself, with a kind of record that the product does not have."""

from dataclasses import dataclass, replace

import pytest

from buzzboard.base import RecordCommand, StoredType, Unavailable, WrongShape, validate
from buzzboard.sports import Effect
from buzzboard.store.records import (
    CreateRecord,
    JournalHistory,
    MemoryHistory,
    Move,
    Recorder,
    RecordType,
    RecordTypes,
    UndoMove,
    UpdateRecord,
)
from tests.rig.referee import refused
from tests.rig.stores import OpenJournal


@dataclass(frozen=True)
class Word:
    letters: str


def reapply_facts(earlier, _now, commands):
    heard = "".join(command["letter"] for command in commands)
    return Move(Word(earlier.letters + heard), "", effect=Effect.EXTERNAL, command={"letter": heard})


WORD = RecordType(
    "word", "word", StoredType(Word), str, lambda it: it.state.letters, (str,), reapply_facts=reapply_facts
)


class Write(RecordCommand):
    letter: str = ""


class Speller:
    noun, stale_message = "word", "The word has moved on."

    def complete(self, request, current):
        return request

    def parse(self, request, current):
        return validate(Write, request)

    def plan(self, command, request, current):
        if command.type == "new":
            return CreateRecord(WORD, "first", Move(Word(""), "new"))
        if command.type == "undo":
            return UndoMove()
        return UpdateRecord(
            Move(Word(current.state.letters + command.letter), command.letter, effect=Effect(command.type))
        )


@pytest.fixture
def store(tmp_path):
    with OpenJournal(tmp_path) as store:
        yield store


@pytest.fixture(params=["journal", "memory"])
def recorder(request, store):
    recorder = Recorder(
        Speller(), JournalHistory(store.journal, RecordTypes(WORD)) if request.param == "journal" else MemoryHistory()
    )
    recorder.submit({"type": "new"})
    return recorder


def spell(recorder, *moves):
    for move in moves:
        kind, _, letter = move.partition(" ")
        if kind == "heard":
            recorder.execute(Speller().plan(Write(type=kind, letter=letter), {}, recorder.current), {"letter": letter})
        else:
            recorder.submit({"type": kind, "letter": letter})
    return recorder.current.state.letters, recorder.current.revision, recorder.current.undo


def test_a_result_is_undone_with_its_steps_and_a_step_by_itself(recorder):
    assert spell(recorder, "result a", "step b", "step c", "undo") == ("ab", 5, "b")
    assert spell(recorder, "step d", "result e", "undo") == ("a", 8, "a")
    assert spell(recorder, "undo") == ("", 9, None)
    with refused("nothing_to_undo"):
        spell(recorder, "undo")


def test_what_was_heard_outlasts_each_undo_and_raises_no_revision(recorder):
    assert spell(recorder, "result a", "heard X", "result b", "heard Y", "heard Z") == ("aXbYZ", 3, "b")
    assert (spell(recorder, "undo"), spell(recorder, "undo")) == (("aXYZ", 4, "a"), ("XYZ", 5, None))


def test_a_command_for_another_revision_is_refused(recorder):
    with refused("stale_revision", Speller.stale_message):
        recorder.submit({"type": "result", "letter": "a", "if_revision": 2})
    assert recorder.submit({"type": "result", "letter": "a", "if_revision": 1}).record.revision == 2


def test_a_state_that_could_not_be_opened_again_is_not_accepted(store):
    recorder = Recorder(Speller(), JournalHistory(store.journal, RecordTypes(WORD)))
    before = recorder.submit({"type": "new"}).record
    with pytest.raises(WrongShape):
        recorder.execute(UpdateRecord(Move(Word(7), "seven")))
    assert (recorder.current, recorder.load().record) == (before, before)


def test_an_older_version_is_upgraded_and_a_newer_one_costs_only_its_record(store):
    recorder = Recorder(Speller(), old := JournalHistory(store.journal, RecordTypes(WORD)))
    spell(recorder, "new", "result a", "result b")
    shouted = StoredType(Word, [lambda document: {"letters": document["letters"].upper()}])
    later = replace(WORD, stored=shouted, summarize=lambda it: len(it.state.letters), summary_types=(int,))
    recorder = Recorder(Speller(), new := JournalHistory(store.journal, RecordTypes(later)))
    assert ([it.value for it in new.summaries("word", 9)], recorder.load().record.state) == ([2], Word("AB"))
    assert (spell(recorder, "result c")[0], recorder.load().record.state) == ("ABc", Word("ABc"))
    assert spell(recorder, "undo", "undo")[0] == "A"

    assert (old.open_record("word"), "newer" in store.notice) == (None, True)
    with pytest.raises(Unavailable) as caught:
        old.record("word", "first")
    assert caught.value.code == "newer_store"
