"""Saved teams: a name, colors, a logo and a roster.

To add a field:
1. In `rules.py`, add it to `TeamDetails` (requests and exported files) and to `Team` (what is stored). Give `STORED` an
   upgrade that adds it to teams that were saved earlier.
2. In `storage.py`, add it to `ListedTeam` and `_listed`, which make what the routes return.
3. In `web/pages/teams/editor.js`, add it to the form and to `save`. Run `make docs` for the pages' types.
Games and the desk copy only some fields: see `with_saved_teams`, and `web/pages/league/desk/saved-teams.js`.
"""
