"""Tables as CSV and XLSX downloads, in which people's text stays text."""

import csv
from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import Literal

from django.http import HttpResponse
from xlsxwriter import Workbook

from lattice.explore.exports import spreadsheet_cell
from motet.downloads import attachment

Format = Literal["csv", "xlsx"]
Rows = Iterable[Sequence[object]]

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
WIDEST = 300  # pixels, for a column


def download(name: str, format: Format, header: Sequence[str], rows: Rows) -> HttpResponse:
    return (csv_download if format == "csv" else xlsx_download)(name, header, rows)


def csv_download(name: str, header: Sequence[str], rows: Rows) -> HttpResponse:
    response = attachment(f"{name}.csv", "text/csv; charset=utf-8")
    response.write("\ufeff")  # or Excel takes the file for another encoding
    csv.writer(response).writerows([_cell(value) for value in row] for row in [header, *rows])
    return response


def xlsx_download(name: str, header: Sequence[str], rows: Rows) -> HttpResponse:
    file = BytesIO()
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        # Left to itself, it would make formulas and links of text that looks like them.
        sheet.add_write_handler(str, lambda _, *cell: sheet.write_string(*cell) if cell[2] else 0)
        sheet.write_row(0, 0, header, book.add_format({"bold": True}))
        for number, row in enumerate(rows, 1):
            sheet.write_row(number, 0, row)
        sheet.freeze_panes(1, 1)
        sheet.autofit(WIDEST)
    return attachment(f"{name}.xlsx", XLSX, file.getvalue())


def _cell(value: object) -> object:
    return round(value, 4) if isinstance(value, float) else spreadsheet_cell(value)
