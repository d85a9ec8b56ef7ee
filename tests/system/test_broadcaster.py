from buzzboard.system.broadcaster import MAX_ANNOUNCEMENTS, Broadcaster


async def test_a_stalled_reader_holds_bounded_memory_and_wakes_to_the_present():
    broadcaster = Broadcaster()
    with broadcaster.read("a/") as stalled, broadcaster.read("a/") as lively:
        for number in range(5000):
            broadcaster.post("a/game", str(number))
            broadcaster.post("b/game", "another table's")
            broadcaster.announce("a/events", str(number))
            assert [post.payload for post in await lively.next()] == [str(number)] * 2
        posts = await stalled.next()
    assert (len(posts), posts[0].payload, posts[-1].payload) == (1 + MAX_ANNOUNCEMENTS, "4999", "4999")
