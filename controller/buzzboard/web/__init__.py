"""The HTTP API, the live sockets and the pages."""

from buzzboard.web._addresses import public_host
from buzzboard.web._all_routes import (
    DESK_ROUTES,
    JOIN_ROUTES,
    MEMBER_ROUTES,
    RULES_ROUTES,
    SETTINGS_ROUTES,
    SITE_ROUTES,
    TABLE_ROUTES,
)
from buzzboard.web._member_routes import Reception
from buzzboard.web._pairing import CODE_LIFE_S, Pairing, keep_token, kept_token, pairing_link, stored_token
from buzzboard.web._routes import Route
from buzzboard.web._server import web_app, web_server
from buzzboard.web._site_routes import Site

__all__ = [
    "CODE_LIFE_S",
    "DESK_ROUTES",
    "JOIN_ROUTES",
    "MEMBER_ROUTES",
    "RULES_ROUTES",
    "SETTINGS_ROUTES",
    "SITE_ROUTES",
    "TABLE_ROUTES",
    "Pairing",
    "Reception",
    "Route",
    "Site",
    "keep_token",
    "kept_token",
    "pairing_link",
    "public_host",
    "stored_token",
    "web_app",
    "web_server",
]
