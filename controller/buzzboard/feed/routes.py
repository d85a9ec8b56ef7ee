"""The table's events for a program that polls, and the live stream for its console."""

from aiohttp import web
from typing_extensions import TypedDict

from buzzboard.feed.topics import Feed
from buzzboard.store.records import FeedEvent
from buzzboard.system.workers import on_main_loop
from buzzboard.web.live import stream
from buzzboard.web.routing import Routes, whole_number

routes = Routes()


class Events(TypedDict):
    events: list[FeedEvent]


@routes.add("GET /api/events", gives=Events, after="The last `seq` that you have.")
async def events(feed: Feed, request: web.Request) -> web.Response:
    """A page of events, oldest first. Ask again until it is empty."""
    page = await on_main_loop(feed.store.events_after(whole_number(request, "after"), public=True))
    return web.Response(text=f'{{"events":[{",".join(body for _, body in page)}]}}', content_type="application/json")


@routes.add("GET /live/table", on_loop=True)
async def live_table(feed: Feed, request: web.Request) -> web.StreamResponse:
    return await stream(request, feed.console)
