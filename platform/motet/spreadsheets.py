"""Tables as CSV downloads."""

import csv
from collections.abc import Iterable, Sequence

from django.http import HttpResponse

from motet.downloads import attachment

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def csv_download(
    name: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> HttpResponse:
    response = attachment(f"{name}.csv", "text/csv; charset=utf-8")
    response.write("\ufeff")  # or Excel takes the file for another encoding
    csv.writer(response).writerows([_cell(value) for value in row] for row in [header, *rows])
    return response


def _cell(value: object) -> object:
    """Text stays text: a spreadsheet must not run a file's name as a formula."""
    if isinstance(value, str) and value.startswith(FORMULA_STARTS):
        return f"'{value}"
    return round(value, 4) if isinstance(value, float) else value
