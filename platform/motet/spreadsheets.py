"""Tables as CSV downloads."""

import csv
from collections.abc import Iterable, Sequence

from django.http import HttpResponse

from lattice.explore.exports import spreadsheet_cell
from motet.downloads import attachment


def csv_download(
    name: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> HttpResponse:
    response = attachment(f"{name}.csv", "text/csv; charset=utf-8")
    response.write("\ufeff")  # or Excel takes the file for another encoding
    csv.writer(response).writerows([_cell(value) for value in row] for row in [header, *rows])
    return response


def _cell(value: object) -> object:
    return round(value, 4) if isinstance(value, float) else spreadsheet_cell(value)
