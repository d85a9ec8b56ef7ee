"""The routes, by the object that their handlers take."""

from buzzboard.web import (
    _desk_routes,
    _game_routes,
    _inspection_routes,
    _join_routes,
    _leader_routes,
    _member_routes,
    _roster_routes,
    _rules_routes,
    _settings_routes,
    _site_routes,
    _table_routes,
    _team_routes,
)

TABLE_ROUTES = (
    *_table_routes.routes,
    *_game_routes.routes,
    *_roster_routes.routes,
    *_inspection_routes.routes,
    *_team_routes.routes,
)
DESK_ROUTES = (*_desk_routes.routes, *_leader_routes.routes)
JOIN_ROUTES = tuple(_join_routes.routes)
MEMBER_ROUTES = tuple(_member_routes.routes)
RULES_ROUTES = tuple(_rules_routes.routes)
SETTINGS_ROUTES = tuple(_settings_routes.routes)
SITE_ROUTES = tuple(_site_routes.routes)
