"""Spreadsheets in and out, as people really save and open them. Pure."""

from buzzboard.spreadsheets._layout import Layout, is_total
from buzzboard.spreadsheets._notes import Note, quoted
from buzzboard.spreadsheets._reading import read_rows
from buzzboard.spreadsheets._sheet import MAX_CELL, Row
from buzzboard.spreadsheets._writing import Cell, write_csv

__all__ = ["MAX_CELL", "Cell", "Layout", "Note", "Row", "is_total", "quoted", "read_rows", "write_csv"]
