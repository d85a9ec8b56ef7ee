"""Small workbooks that cost a great deal to read."""

import io
import zipfile

from openpyxl import Workbook


def _with(part, mark, filling):
    book, plain, packed = Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["number", "position", "team"])
    book.active.append(["12", "QB", "Bears"])
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            content = old.read(name)
            new.writestr(name, content.replace(mark, filling + mark) if name == part else content)
    return packed.getvalue()


def ordinary():
    return _with("", b"", b"")


def endless_row():
    return _with("xl/worksheets/sheet1.xml", b"</sheetData>", b"<row>" + b"<c/>" * 2_000_000 + b"</row>")


def endless_styles():
    return _with("xl/styles.xml", b"</cellXfs>", b"<xf/>" * 1_600_000)


def one_sheet_many_times():
    return _with("xl/workbook.xml", b"</sheets>", b'<sheet name="S" sheetId="1" r:id="rId1"/>' * 100_000)


COSTLY = (endless_row, endless_styles, one_sheet_many_times)
