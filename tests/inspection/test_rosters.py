import csv
import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from buzzboard.common import BuzzboardError, Malformed
from buzzboard.inspection._figure import read_figure
from buzzboard.inspection._roster import problems, read_roster
from buzzboard.rulesets._ruleset import built_in
from tests.rig.tools import ROOT, cli

SAMPLE = ROOT / "tests/data/roster.csv"
TEXT = SAMPLE.read_text()
RULES = built_in().inspection


def figures(data):
    return [read_figure(row.cells) for row in read_roster(data)]


def check(*rows, rules=RULES):
    return problems(read_roster("\n".join(("number,position,pose,base,weight,height", *rows)).encode()), rules)


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([float(cell) if cell.replace(".", "").isdigit() else cell or None for cell in row])
            sheet.cell(sheet.max_row, 1).number_format = "00" if row[:1] == ["00"] else "General"
    book.save(file)
    return file.getvalue()


ROWS = list(csv.reader(io.StringIO(TEXT)))
SAVED = {
    **{
        encoding: TEXT.replace("\n", "\r\n").encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "cp1252", "mac_roman", "cp850")
    },
    "semicolons and decimal commas": ("sep=;\n" + TEXT.replace(",", ";").replace(".", ",")).encode(),
    "tabs": TEXT.replace(",", "\t").encode(),
    "titles, gaps and totals": (
        "Bears, 2026\n,,\n" + TEXT.replace("\n64", "\n\nDefense\n,,,\n64") + "Total,,,,,19.04\nChecked on Sunday\n"
    ).encode(),
    "other headers": TEXT.replace("number,position,name", " No. ,POS,Player").replace("weight", "Wt (g)").encode(),
    "units and words": TEXT.replace("12,QB", "#12,quarterback")
    .replace("3.21,36", "3.21 g,3.6 cm")
    .replace("00,C", "'00,Centre")
    .replace("7,CB", "07,db")
    .encode(),
    "a row of units": TEXT.replace("\n12,", "\n,,,,,(g),mm,mm,mm\n12,")
    .replace("3.21", "3.21E+00")
    .replace("88", "８８")
    .encode(),
    "pasted in a fence": f"```csv\n{TEXT}```\n".encode(),
    "wordy headers": TEXT.replace("weight,height", "Total weight (gr),Height (mm) max")
    .replace("pose", "Pose Name")
    .encode(),
    "a separator after every row": TEXT.replace("\n", ",\n").replace("width,", "width").encode(),
    "a repeated header": TEXT.replace("\n64", f"\n{TEXT.split()[0]}\n64").encode(),
    "xlsx": workbook(Notes=[["Bring glue"]], Roster=[["Bears"], [], *ROWS]),
    "xlsx with two squads": workbook(Offense=ROWS[:6], Defense=[ROWS[0], *ROWS[6:]]),
}


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them_read_alike(name):
    assert figures(SAVED[name]) == figures(TEXT.encode())
    assert problems(read_roster(SAVED[name]), RULES) == []


def test_the_sample_is_read_rightly():
    assert [figure.label for figure in figures(TEXT.encode())] == [
        *("#12 QB Général", "#00 C Anchor", "#0 RB Zéro", "#88 TE Big End", "#64 G Left Wall", "#7 DB Shadow", "TTQB")
    ]


@pytest.mark.parametrize(
    ("row", "codes"),
    [
        *[
            (row, [])
            for row in (
                "50,G",
                "99,left tackle",
                "49,WR",
                "89,TE,blocker",
                "00,QB",
                "3,LB,arms forward",
                ",K,,,9",
                "5,WR/KR",
                "5,RB,,no magnets,3.304",
            )
        ],
        *[(row, ["number_range"]) for row in ("49,G", "80,T", "00,G", "50,QB", "90,TE", "12,QB/C")],
        *[
            (row, ["pose_position"])
            for row in ("88,TE,Arms-Forward", "20,KR,arms foward", "20,HB,blocker", "20,WR,guard")
        ],
        *[
            (row, ["forbidden_figure"])
            for row in ("20,RB,Venus flytrap", "20,RB,,magnetic", "20,RB,gorilla", "20,RB,2D")
        ],
        *[(row, ["oversize"]) for row in ("20,RB,,,,39.1", "20,RB,,,,1.6 in")],
        *[(row, ["bad_value"]) for row in ("20,RB,,,heavy", "20,RB,,,-3", "20,RB,,,0", "20,RB,,,3.2 lb")],
        ("20,RB,,,3.305", ["overweight"]),
        (",RB", ["missing_number"]),
        ("20", ["missing_position"]),
        ("2O,RB", ["bad_number"]),
        ("20,runing back", ["unknown_position"]),
        ("20,RB,,,3,9,36", ["extra_cells"]),
        ("20,RB,,,3,9,", ["extra_cells"]),
        ("20,RB,,,,1.75", ["bad_value"]),
        ("20,WR,forward arms", ["pose_position"]),
    ],
)
def test_each_rule(row, codes):
    assert [(problem.code, problem.row) for problem in check(row)] == [(code, 2) for code in codes]


def test_a_duplicate_names_both_rows_and_a_lost_00_is_suspected():
    (twice,) = check("12,QB", "", "#12,LB")
    assert (twice.code, twice.message) == ("duplicate_number", "Row 4: number 12 is also on row 2.")
    assert check("0,QB", "00,RB") == []
    assert all("turned it into 0" in problem.message for problem in (*check("0,QB", "0,RB"), *check("0,C")))


def test_passers_count_towards_the_45_and_kickers_can_be_made_to_wear_numbers():
    team = [f"{number},LB" for number in range(45)]
    assert check(*team) == []
    assert [(problem.code, problem.row) for problem in check(*team, ",TDQ")] == [("too_many_figures", 47)]
    assert check(",TDK", rules=RULES.model_copy(update={"kickers_need_numbers": True}))[0].code == "missing_number"


def test_an_unreadable_file_names_its_cause():
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 20_000_000)
    for data, words in (
        (b"", "no header"),
        (b"No,Pos,,No,Pos\n12,QB,,12,LB", "side by side"),
        (b"No,Pos\n12," + b"x" * 501, "more than 500 characters"),
        (b"\x89PNG\r\n\x00\x01\x02", "not a text file"),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        (SAVED["xlsx"][:900], "not a readable"),
        (bomb.getvalue(), "larger than"),
        (b"number,position\n" + b"1,LB\n" * 3000, "more than 2000 rows"),
        (b'number,position,name\n1,LB,"Ace\n2,LB,Bo\n', "row 2 has a quotation mark"),
    ):
        with pytest.raises(BuzzboardError, match=words):
            read_roster(data)


@given(st.binary(max_size=200) | st.text(',;"\n #0123.gQBC/', max_size=200).map(str.encode))
def test_any_bytes_are_read_or_refused(data):
    try:
        rows = read_roster(TEXT.encode() + data)
    except Malformed:
        return
    assert all(problem.message.startswith("Row") for problem in problems(rows, RULES))


def test_the_check_command_and_its_exit_codes(tmp_path):
    (path := tmp_path / "bad.csv").write_text(TEXT + "12,G,,,,3.5\n")
    legal, illegal, unreadable = (cli("roster", "check", file, "--json") for file in (SAMPLE, path, tmp_path / "none"))
    assert [done.returncode for done in (legal, illegal, unreadable)] == [0, 1, 2]
    assert json.loads(legal.stdout) == {"ok": True, "figures": 7, "problems": []}
    assert [problem["code"] for problem in json.loads(illegal.stdout)["problems"]] == [
        "number_range",
        "overweight",
        "duplicate_number",
    ]
    assert json.loads(unreadable.stdout)["ok"] is False
