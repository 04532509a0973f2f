"""A file, or pasted text, as tables of text."""

import csv
import io
import re
import warnings
from collections import Counter
from typing import Literal, get_args
from zipfile import ZipFile

from charset_normalizer import from_bytes

from motet.classes.roster.headings import role_of
from motet.classes.roster.names import tidy
from motet.errors import RefusedError
from motet.runtime.sandbox import OverLimitError, Sandbox

MOST_BYTES = 2 << 20
MOST_UNPACKED = 16 << 20
MOST_SHEETS = 30
MOST_ROWS = 2000
MOST_COLUMNS = 100
LONGEST_CELL = 200

SAVE_AS = "Save the list as .xlsx or .csv, or copy the names and paste them here."
ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
NOT_A_LIST = re.compile(r"\0|^(%PDF|\{\\rtf|\s*<[!?\w])")
EXCEL_HINT = re.compile(r'^"?sep=.')
MARKS = "\t;|,"  # of two that divide it equally well, the comma is likelier to be part of a name
SURNAME_FIRST = re.compile(r'[^,;|\t"]+, [^,;|\t"]+(, \w{2,3}\.?\s*)?')

# Names alone cannot tell one Latin code page from another, so the rarer ones must be asked for.
RareAlphabet = Literal["cp1250", "cp1254", "cp1257", "mac_roman"]
CommonAlphabet = Literal[
    "cp1252", "cp1251", "cp1253", "cp1255", "cp1256", "gb18030", "big5", "cp932", "cp949"
]
Alphabet = Literal[CommonAlphabet, RareAlphabet, "utf_8"]
LIKELY = ["utf_8", "utf_16", "utf_16_le", *get_args(CommonAlphabet)]

Table = list[list[str]]

reader = Sandbox(seconds=20, megabytes=1024)


def read_tables(data: bytes, alphabet: Alphabet | None) -> tuple[dict[str, Table], str]:
    """The sheets that are not empty, by name, and the encoding of a text file.

    Rows keep their places, and are all as wide.
    """
    if len(data) > MOST_BYTES:
        raise RefusedError(f"That file is too large. A class list may be {MOST_BYTES >> 20} MB.")
    if data.startswith(OLD_OFFICE):
        raise RefusedError(f"That is an old Excel file, or one locked with a password. {SAVE_AS}")
    if data.startswith(ZIP):
        try:
            return reader.run(_workbook, data), ""
        except OverLimitError as error:
            raise RefusedError(f"That workbook {error}. {SAVE_AS}") from None
    text = from_bytes(data, cp_isolation=[alphabet] if alphabet else LIKELY).best()
    if text is None:
        raise RefusedError(f"That file's letters cannot be read. {SAVE_AS}")
    return _tidied({"": _text(str(text).lstrip("\ufeff"))}), text.encoding


def _tidied(sheets: dict[str, Table]) -> dict[str, Table]:
    tables = {name: _squared(rows) for name, rows in sheets.items()}
    return {name: table for name, table in tables.items() if any(map(any, table))}


def _squared(rows: Table) -> Table:
    if any(map(any, rows[MOST_ROWS:])):
        raise RefusedError(f"That list has more than {MOST_ROWS:,} rows. Give one class at a time.")
    rows = [
        [cell and tidy(cell[:LONGEST_CELL]) for cell in row[:MOST_COLUMNS]]
        for row in rows[:MOST_ROWS]
    ]
    width = max((place + 1 for row in rows for place, cell in enumerate(row) if cell), default=0)
    return [(row + [""] * width)[:width] for row in rows]


def _workbook(data: bytes) -> dict[str, Table]:
    from openpyxl import load_workbook

    warnings.simplefilter("ignore")  # about styles and extensions, which hold no names
    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > MOST_UNPACKED:
            raise RefusedError(f"That unpacks to more than {MOST_UNPACKED >> 20} MB. {SAVE_AS}")
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        sheets = {
            sheet.title: [
                ["" if cell is None else str(cell) for cell in row]
                for row in sheet.iter_rows(1, 2 * MOST_ROWS, 1, MOST_COLUMNS, values_only=True)
            ]
            for sheet in shown[:MOST_SHEETS]
        }
    except (RefusedError, MemoryError):
        raise
    except Exception:  # openpyxl has no one error for a file that it cannot read
        raise RefusedError(f"That is not an Excel workbook, or it is damaged. {SAVE_AS}") from None
    return _tidied(sheets)


def _text(text: str) -> Table:
    if NOT_A_LIST.search(text):
        raise RefusedError(f"That file is not a list that Motet can read. {SAVE_AS}")
    lines = EXCEL_HINT.sub("", text).splitlines(keepends=True)[: 2 * MOST_ROWS]
    try:
        splits = [list(csv.reader(lines, delimiter=mark, skipinitialspace=True)) for mark in MARKS]
    except csv.Error:
        raise RefusedError(f"That file has a line that is far too long. {SAVE_AS}") from None
    rows = max(splits, key=_regularity)
    if _surnames_first([line for line in lines if "," in line]):
        return splits[0]  # its commas divide no columns
    only, *more = [[cell for cell in row if cell.strip()] for row in rows if any(row)] or [[]]
    first_names = len(only) > 3 and not re.search(r"\d", "".join(only))
    listed = first_names or all(" " in cell for cell in only)
    if not more and listed and not any(map(role_of, only)):
        return [[name] for name in only]  # names typed along one line
    return rows


def _regularity(rows: Table) -> int:
    """How many rows are split into the same number of cells."""
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _surnames_first(lines: list[str]) -> bool:
    """Whether these lines read "Lovelace, Ada", and no heading says that they have two columns."""
    headed = any(all(map(role_of, line.split(","))) for line in lines)
    return not headed and 2 * len(list(filter(SURNAME_FIRST.fullmatch, lines))) > len(lines)
