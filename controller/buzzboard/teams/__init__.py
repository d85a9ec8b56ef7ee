"""Saved teams: a name, colors, a logo and a roster.

To add a field, put it in `Team` and `TeamDetails` in `rules.py`, and append an upgrade to `STORED` there. `ListedTeam`
in `storage.py` is what the routes give, and `web/pages/teams/editor.js` is the form.
"""
