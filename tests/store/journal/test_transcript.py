"""Which differences the comparison with a release's recorded answers allows, and which it does not."""

import pytest

from tests.samples.transcript import VARIES, differences, wording_of

STORED = {"seq": 1, "time": "2026-12-05", "text": "Bears: run for 4 yards.", "situation": "1st and 10"}
MADE_ANEW = {"seq": 2, "time": VARIES, "text": "Lions: run for 9 yards."}
WORDING = wording_of(
    [
        {"request": {}, "answer": {"events": [STORED, MADE_ANEW], "teams": [{"name": "Bears"}, {"name": "Lions"}]}},
        {"request": {}, "answer": {"columns": ["Points", "Fouls"]}},
        {"request": {"body": {"type": "undo"}}, "answer": {"undo": "Bears entered"}},
        {"request": {"body": {"type": "waive"}}, "answer": {"undo": "Lions waived"}},
    ]
)


@pytest.mark.parametrize(
    ("today", "alike"),
    [
        ({"plays": [{"yards": 1, "added": 2}], "time": "now", "added": 3}, True),
        ({"plays": [{"yards": 2}], "time": "now"}, False),
        ({"plays": [{"yards": True}], "time": "now"}, False),
        ({"plays": [{"yards": 1}, {"yards": 1}], "time": "now"}, False),
        ({"plays": None, "time": "now"}, False),
        ({"plays": [{"yards": 1}]}, False),
    ],
)
def test_an_answer_may_only_gain_fields(today, alike):
    assert (not list(differences({"plays": [{"yards": 1}], "time": VARIES}, today, WORDING))) is alike


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"message": "Revision 3 is stale."}, {"message": "The desk has moved on."}),
        ({"offers": [{"label": "Punt 45"}]}, {"offers": [{"label": "Long punt"}]}),
        ({"situation": "1st and 10 at the Bears 20"}, {"situation": "1st & 10, Bears 20"}),
        (MADE_ANEW, MADE_ANEW | {"text": "A nine-yard run."}),
        ({"last_play": MADE_ANEW["text"]}, {"last_play": "A nine-yard run."}),
        ({"undo": "Lions waived"}, {"undo": "A waiver"}),
        ({"lines": ['"Passing yards",31\r\n']}, {"lines": ['"Yards passing",31\r\n']}),
        ({"guide": {"limits": {"Defense": ["1 yd off"]}}}, {"guide": {"limits": {"On defense": ["1 yard", "More"]}}}),
    ],
)
def test_words_that_are_newly_made_may_change(old, new):
    assert list(differences(old, new, WORDING)) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"code": "stale_revision"}, {"code": "stale"}),
        ({"name": "Bears"}, {"name": "The Bears"}),
        ({"why_not": "Not now."}, {"why_not": None}),
        ({"prompt": "Who won?"}, {"prompt": ""}),
        ({"prompt": "Kick from the 10, or go from the 2."}, {"prompt": "Kick from the 2, or go from the 10."}),
        ({"prompt": "Bears to kick."}, {"prompt": "Lions to kick."}),
        ({"columns": ["Points"]}, {"columns": ["Fouls"]}),
        ({"situation": "1st and 10 at the Bears 20"}, {"situation": "1st and 10 at the Bears 21"}),
        ({"situation": "1st and 10 at the Bears 20"}, {"situation": "1st and 10 at the Lions 20"}),
        (STORED, STORED | {"text": "Bears: 4 yards on a run."}),
        (STORED, STORED | {"situation": "1st & 10"}),
        ({"last_play": f"{STORED['text']} First down."}, {"last_play": "Bears: 4 yards on a run. First down."}),
        ({"undo": "Bears entered"}, {"undo": "Bears added"}),
        ({"lines": ['"Passing yards",31\r\n']}, {"lines": ['"Passing yards",13\r\n']}),
        ({"lines": ['"verdict","pass"\r\n']}, {"lines": ['"verdict","fail"\r\n']}),
        ({"lines": ['"\'=Ants win"\r\n']}, {"lines": ['"=Ants win"\r\n']}),
        ({"rows": [["PG", 2]]}, {"rows": [["SG", 2]]}),
        ({"guide": {"limits": {"Defense": ["1 yd off"]}}}, {"guide": {"limits": {"Defense": ["2 yd off"]}}}),
    ],
)
def test_codes_numbers_names_and_stored_text_may_not(old, new):
    assert len(list(differences(old, new, WORDING))) == 1
