import subprocess
import sys

import pytest

from buzzboard.base import Refusal, Unavailable
from buzzboard.hall.joining import REQUEST_LIFE_S, Asking, Key, Standing, Verdict
from buzzboard.hall.members import MAX_PER_MINUTE_PER_ADDRESS, MAX_WAITING, JoinRequests
from buzzboard.hall.setup import hall_broker
from buzzboard.system.intervals import DEFAULT_INTERVALS
from buzzboard.system.sockets import ConnectionQuotas


def asking():
    return Asking(key=Key.new().secret, name="pi")


def test_one_address_may_ask_only_so_often_and_holds_up_no_other():
    requests = JoinRequests()
    for _ in range(MAX_PER_MINUTE_PER_ADDRESS):
        requests.add(asking(), "one", 0)
    with pytest.raises(Refusal, match="often"):
        requests.add(asking(), "one", 59)
    requests.add(asking(), "other", 59)
    requests.add(asking(), "one", 60)
    assert len(requests.waiting(60)) == MAX_PER_MINUTE_PER_ADDRESS + 2


def test_only_so_many_wait_each_with_its_own_code_until_they_lapse():
    requests = JoinRequests()
    assert len({requests.add(asking(), str(number), 0).code for number in range(MAX_WAITING)}) == MAX_WAITING
    with pytest.raises(Refusal, match="waiting"):
        requests.add(asking(), "late", REQUEST_LIFE_S - 1)
    assert requests.waiting(REQUEST_LIFE_S) == {}


def test_an_answer_counts_only_under_the_key_and_for_that_call():
    key, verdict = Key.new(), Verdict(standing=Standing.JOINED, table="table1", mqtt_port=1883)
    call, later = (key.check_in("127.0.0.1", 8080, leaving=False) for _ in range(2))
    answer = key.answer(call, verdict)
    assert key.verify_answer(call, answer)
    assert not key.verify_answer(later, answer)
    assert not key.verify_answer(call, Key.new().answer(call, verdict))
    assert not key.verify_answer(call, answer.model_copy(update={"mqtt_port": 1884}))


async def test_it_says_how_to_install_mosquitto(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("buzzboard.feed.broker._mosquitto.EXTRA_PATH", ())
    with pytest.raises(Unavailable, match="sudo apt install mosquitto"):
        async with hall_broker(pytest.fail, ConnectionQuotas.of(1024), DEFAULT_INTERVALS):
            pass


@pytest.mark.slow
def test_a_table_does_not_load_zeroconf_to_start():
    code = "import sys, buzzboard.cli._serve; print('zeroconf' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
