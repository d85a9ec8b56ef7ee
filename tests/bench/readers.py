"""A crowd, in a process of its own: `python -m tests.bench.readers PORT COUNT URL`. It reads until its input ends.

It prints a line once all are under way, and the number of answers at the end.
"""

import asyncio
import contextlib
import re
import subprocess
import sys

from tests.rig.crowd import HANDSHAKE

answers = 0


async def read_again_and_again(port, url):
    global answers
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    if url.startswith("/live/"):
        writer.write(HANDSHAKE.format(url).encode())
        while await reader.read(1 << 16):
            answers += 1
    while True:
        writer.write(f"GET {url} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        left = int(re.search(rb"Content-Length: (\d+)", await reader.readuntil(b"\r\n\r\n"))[1])
        while left:
            left -= len(await reader.readexactly(min(left, 1 << 16)))
        answers += 1


async def main(port, count, url):
    # Half of them ask for a URL of their own, so that they cannot share an answer.
    urls = [f"{url}{'&' if '?' in url else '?'}reader={number}" if number % 2 else url for number in range(count)]
    readers = [asyncio.create_task(read_again_and_again(port, it)) for it in urls]
    await asyncio.sleep(0.1)
    print(flush=True)
    await asyncio.to_thread(sys.stdin.read)
    print(-1 if any(reader.done() for reader in readers) else answers, flush=True)


@contextlib.contextmanager
def crowd(table, count, url):
    command = [sys.executable, "-m", "tests.bench.readers", str(table.port), str(count), url]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        yield
        assert int(process.communicate()[0]) >= 0, f"A reader of {url} was cut off."


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3]))
