"""Which row of a table has the headings, and which columns have the names."""

import re
from dataclasses import dataclass

from motet.classes.roster.headings import role_of
from motet.classes.roster.names import plain
from motet.classes.roster.tables import Table

SEARCHED_ROWS = 30

OTHER_HEADING = re.compile(r"(.* )?(id|no|number|e ?mail|class|form|group|year|grade|date|gender)")


@dataclass(frozen=True)
class Layout:
    heading_row: int  # -1 if there is none
    given: int  # the column of first names, or of whole names
    family: int | None
    guessed: bool  # no heading said so


def filled(row: list[str]) -> int:
    return sum(map(bool, row))


def find_layout(table: Table) -> Layout:
    top = table[:SEARCHED_ROWS]
    headings = max(top, key=lambda row: (len(_roles_in(row)), filled(row)))
    if not _roles_in(headings):
        return _guess(table)
    below = table[table.index(headings) + 1 :]
    columns: dict[str, int] = {}
    # Of two columns with one role, such as legal and preferred names, the fuller wins.
    for place in sorted(range(len(headings)), key=lambda place: -_names_in(below, place)):
        if (role := role_of(headings[place])) and (_names_in(below, place) or not columns):
            columns.setdefault(role, place)
    # Beside a surname, "Name" is a first name. Beside a first name, it is the rest.
    first, *rest = (columns[role] for role in ("given", "whole", "family") if role in columns)
    return Layout(table.index(headings), first, rest[-1] if rest else None, guessed=False)


def _roles_in(row: list[str]) -> set[str | None]:
    labels = sum(cell.endswith(":") for cell in row)
    part_of_a_title = 0 < labels < filled(row)  # such as "Name:" beside "8B"
    return set() if part_of_a_title else set(map(role_of, row)) - {None}


def _guess(table: Table) -> Layout:
    widest = max(table, key=filled)
    headed = len(widest) > 1 and any(OTHER_HEADING.fullmatch(plain(cell)) for cell in widest)
    heading_row = table.index(widest) if headed else -1
    rows = table[heading_row + 1 :]
    counts = [_names_in(rows, place) for place in range(len(widest))]
    likely = [place for place, names in enumerate(counts) if 2 * names > max(counts)]
    first, *others = likely or [place for place, cell in enumerate(widest) if cell]
    cells = [row[first] for row in rows if row[first]]
    whole = 2 * sum(" " in cell or "," in cell for cell in cells) > len(cells)
    return Layout(heading_row, first, others[0] if others and not whole else None, bool(others))


def _names_in(rows: Table, place: int) -> int:
    """Names vary from row to row, unlike a class's name, and have no digits, unlike a number."""
    cells = {row[place] for row in rows}
    return sum(len(cell) > 1 and not re.search(r"[\d@]", cell) for cell in cells)
