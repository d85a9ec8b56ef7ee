"""Spreadsheets in and out, as people really save and open them. Pure."""

from buzzboard.spreadsheets._reading import MAX_CELL, Row, read_rows
from buzzboard.spreadsheets._writing import Cell, write_csv

__all__ = ["MAX_CELL", "Cell", "Row", "read_rows", "write_csv"]
