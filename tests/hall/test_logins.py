"""A hall's rules on each broker. amqtt serves the hall on Windows."""

import asyncio
import socket

import pytest

from buzzboard.feed.broker import OwnBroker
from tests.rig.mqtt import ENGINES, engine_flags
from tests.rig.tools import until

pytestmark = pytest.mark.slow


@pytest.fixture(params=ENGINES)
def in_a_hall(request):
    """Plays a scene, which is given the broker's port and a way to change the logins."""
    on_amqtt = engine_flags(request.param)[1] == "amqtt"

    async def play(scene):
        broker, loop = (
            OwnBroker(20, try_mosquitto=not on_amqtt, allow_amqtt=on_amqtt, for_hall=True),
            asyncio.get_running_loop(),
        )
        async with broker.running(lambda: socket.create_server(("127.0.0.1", 0))):
            await asyncio.to_thread(
                scene, broker.address.port, lambda **tables: loop.call_soon_threadsafe(broker.admit, tables)
            )

    return play


def admitted(subscribe, port, *login, **options):
    """Mosquitto takes a moment to read new logins."""

    def attempt():
        if not (client := subscribe(port, login=login, **options)).refusal:
            return client
        client.close()
        return None

    return until(attempt)


async def test_a_table_publishes_only_its_own_topics_and_only_until_it_is_removed(in_a_hall, subscribe):
    def scene(port, admit):
        heard = subscribe(port)
        assert subscribe(port, login=("table1", "one")).refusal
        admit(table1="one", table10="ten")
        first, tenth = admitted(subscribe, port, "table1", "one"), admitted(subscribe, port, "table10", "ten")
        assert subscribe(port, login=("table1", "ten")).refusal
        heard.publish("buzzboard/table1/note", "anonymous")
        for table in ("table10", "table1"):
            first.publish(f"buzzboard/{table}/note", "from the first")
        assert (until(lambda: heard.texts("note")), heard.texts("note", "table10")) == (["from the first"], [])

        admit(table10="ten")
        until(lambda: first.refusal)  # It was dropped, and has tried again.
        tenth.publish("buzzboard/table10/note", "still here")
        assert until(lambda: heard.texts("note", "table10")) == ["still here"]

    await in_a_hall(scene)


async def test_a_table_that_falls_silent_has_its_will_published_but_never_on_anothers_topic(in_a_hall, subscribe):
    def scene(port, admit):
        heard = subscribe(port)
        admit(table1="one")
        admitted(subscribe, port, "table1", "one")
        for table in ("table2", "table1"):
            will = (f"buzzboard/{table}/status", "gone")
            subscribe(port, login=("table1", "one"), will=will, keep_alive_s=1).client.loop_stop()
        assert (until(lambda: heard.texts("status")), heard.texts("status", "table2")) == (["gone"], [])

    await in_a_hall(scene)
