import json
import lzma
import subprocess

import pytest

from tests.rig.games import NEW_GAME, SCRIMMAGE, run
from tests.rig.tools import BUZZBOARD, ROOT, cli


def lines(*commands):
    return "".join(
        f"{command if isinstance(command, str) else json.dumps(command, ensure_ascii=False)}\n" for command in commands
    )


def answers(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_it_goes_on_after_bad_lines_and_then_exits_1():
    bad = ["{oops", "[" * 5000, "x" * 200_000, '{"type": "run", "spot": NaN}', {"type": "punt", "yards": 1}]
    done = cli("replay", "-", "--json", stdin=lines(run(3), *SCRIMMAGE, *bad, "", run(27)).encode())
    said = answers(done)
    assert [answer.get("error", {}).get("code") for answer in said] == [
        *("no_game", None, None, None, "malformed", "malformed", "too_large", "malformed", "punt_distance", None)
    ]
    assert said[0]["game"] is None
    assert said[8]["game"] == said[3]["game"]
    assert (done.returncode, said[-1]["game"]["ball_on"]) == (1, 27)


def test_a_game_that_the_first_release_exported_keeps_its_own_rules():
    served = json.loads(lzma.decompress((ROOT / "tests/data/format-1/games/expected.json.xz").read_bytes()))
    exports = [it["answer"]["json"] for it in served if it["request"].get("get", "").endswith("format=replay")]
    commands = lines(*(command for export in exports for command in export)).encode()
    own, timed = (cli("replay", "-", "--json", *flags, stdin=commands) for flags in ((), ("--rules", "timed-halves")))
    assert answers(own)[0]["game"]["plays_left"]
    assert answers(timed) == answers(own)


def test_a_new_game_starts_afresh_under_the_rules_given(tmp_path):
    (rules := tmp_path / "rules.toml").write_text("[football]\nplays_per_quarter = 12")
    commands = lines(*SCRIMMAGE, run(100), NEW_GAME, {"type": "undo"}).encode()
    said = answers(cli("replay", "-", "--json", "--rules", rules, stdin=commands))
    assert [said[number]["game"]["plays_left"] for number in (0, -1)] == [12, 12]
    assert said[-1]["error"]["code"] == "nothing_to_undo"
    in_words = cli("replay", "-", "--rules", rules, stdin=commands).stdout
    assert ("Touchdown" in in_words, said[-1]["error"]["message"] in in_words) == (True, True)


@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r"), ("utf-8", "\n\n")]
)
def test_a_file_reads_alike_however_it_was_saved(tmp_path, encoding, ending):
    text = lines(NEW_GAME | {"home": {"name": "Montréal"}}, *SCRIMMAGE[1:]).rstrip().replace("\n", ending)
    (path := tmp_path / "game.jsonl").write_bytes(text.encode(encoding))
    done = cli("replay", path, "--json")
    game = answers(done)[2]["game"]
    assert (done.returncode, game["home"]["name"], game["ball_on"]) == (0, "Montréal", 20)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le"])
def test_each_line_of_standard_input_is_answered_before_the_next_is_sent(encoding):
    with subprocess.Popen([*BUZZBOARD, "replay", "-", "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as live:
        for name in ("Bears", "Montréal"):
            live.stdin.write(lines(NEW_GAME | {"home": {"name": name}}).encode(encoding))
            live.stdin.flush()
            assert json.loads(live.stdout.readline())["game"]["home"]["name"] == name


def test_a_missing_file_is_named(tmp_path):
    done = cli("replay", tmp_path / "none.jsonl")
    assert (done.returncode, done.stdout) == (2, "")
    assert "none.jsonl: No such file" in done.stderr
