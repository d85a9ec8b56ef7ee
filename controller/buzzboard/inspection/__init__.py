"""Checks a team before it plays: its roster on paper, and the weight and size of each figure."""
