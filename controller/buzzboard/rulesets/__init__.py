"""The rules that games and inspections go by: built in, read from a file, or saved on the Rules page."""
