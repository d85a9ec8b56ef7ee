"""Seasons and tournaments, run from the desk: teams, schedules, standings, the bracket and the leaders."""
