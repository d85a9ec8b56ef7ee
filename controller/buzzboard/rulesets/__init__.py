"""The rules for games and inspections: built in, read from a file, or saved on the Rules page."""
