"""The routes, by the object that their handlers take."""

from buzzboard.game.past_routes import routes as game_past_routes
from buzzboard.game.routes import routes as game_routes
from buzzboard.hall.join_routes import routes as hall_join_routes
from buzzboard.hall.member_routes import routes as hall_member_routes
from buzzboard.inspection.roster_routes import routes as inspection_roster_routes
from buzzboard.inspection.routes import routes as inspection_routes
from buzzboard.league.leader_routes import routes as league_leader_routes
from buzzboard.league.routes import routes as league_routes
from buzzboard.rulesets.routes import routes as rulesets_routes
from buzzboard.settings.routes import routes as settings_routes
from buzzboard.teams.routes import routes as teams_routes
from buzzboard.web.site import routes as web_site

TABLE_ROUTES = (*game_routes, *game_past_routes, *inspection_roster_routes, *inspection_routes, *teams_routes)
DESK_ROUTES = (*league_routes, *league_leader_routes)
JOIN_ROUTES = tuple(hall_join_routes)
MEMBER_ROUTES = tuple(hall_member_routes)
RULES_ROUTES = tuple(rulesets_routes)
SETTINGS_ROUTES = tuple(settings_routes)
SITE_ROUTES = tuple(web_site)
