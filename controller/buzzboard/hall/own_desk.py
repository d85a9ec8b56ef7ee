"""What changes in a table's own pages and desk when it joins a hall or leaves one."""

from collections.abc import Sequence
from dataclasses import replace

from aiohttp import web

from buzzboard.base import NotFound
from buzzboard.hall.joiner import Membership
from buzzboard.hall.joining import Key
from buzzboard.hall.listener import HallListener
from buzzboard.league.routes import routes as league_routes
from buzzboard.league.service import Desk
from buzzboard.web.routing import Route

DESK_PAGES = ("hall", "bracket", "coach", "desk", "leaders", "team")


class OwnDesk:
    """In a hall the arena has the desk, so the table's own desk gets no reports and its tournament waits."""

    def __init__(self, hall: HallListener, own_id: str) -> None:
        self._hall, self._own_id = hall, own_id
        self._all_pages, self._on_fact = hall.site.pages, hall.on_fact
        self._in_a_hall = False

    def follow(self, membership: Membership | None) -> None:
        site, table = self._hall.site, membership.table if membership else self._own_id
        self._in_a_hall = membership is not None
        self._hall.on_fact = (lambda _: None) if membership else self._on_fact
        site.pages = tuple(page for page in self._all_pages if not (membership and page in DESK_PAGES))
        site.pairing.card_token = Key(membership.key).card_token if membership else None
        if site.table and site.table != table:
            self._hall.forget(site.table)
        self._hall.expect(table)
        site.table = table

    def routes(self) -> Sequence[Route]:
        return [self._unless_in_a_hall(route) for route in league_routes]

    def _unless_in_a_hall(self, route: Route) -> Route:
        async def handle(desk: Desk, request: web.Request) -> object:
            if self._in_a_hall:
                raise NotFound("This table is in a hall, so the tournament is run from the hall's desk.")
            return await route.handler(desk, request)

        return replace(route, handler=handle)
