"""Spreadsheets in and out, as people really save and open them. Pure."""

from buzzboard.base.spreadsheets._layout import Layout, is_total
from buzzboard.base.spreadsheets._notes import Note, quoted
from buzzboard.base.spreadsheets._reading import read_rows
from buzzboard.base.spreadsheets._sheet import MAX_CELL, Row
from buzzboard.base.spreadsheets._writing import Cell, write_csv

__all__ = ["MAX_CELL", "Cell", "Layout", "Note", "Row", "is_total", "quoted", "read_rows", "write_csv"]
