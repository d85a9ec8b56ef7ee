import asyncio

from buzzboard.feed.link import Client


async def test_a_connection_that_breaks_just_after_a_publish_leaves_no_error_on_the_loop(mosquitto):
    errors = []
    asyncio.get_running_loop().set_exception_handler(lambda _, context: errors.append(context))
    async with Client("127.0.0.1", mosquitto.port) as client:
        client._client.publish("topic", "payload")
        client._client._sock_close()
        client._disconnected.set_result(None)
        await asyncio.sleep(0)
    assert errors == []
