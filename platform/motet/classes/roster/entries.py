"""What importing a class list would do, row by row, for the teacher to check."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count
from typing import Literal, get_args

from motet.classes.roster.headings import role_of
from motet.classes.roster.layout import Layout, filled, find_layout
from motet.classes.roster.names import LONGEST, likeness, plain, shortened, whole_name
from motet.classes.roster.tables import Alphabet, Table, read_tables
from motet.errors import RefusedError
from motet.schema import Schema

NO_COLUMN = -1
NOT_A_NAME = re.compile(r"(?i)[:@=#/]|^((grand |sub ?)?totals?|printed|exported|generated)\b")


class Choice(Schema):
    """Where the teacher says that the names are, when it was guessed wrongly."""

    alphabet: Alphabet | None = None
    sheet: str | None = None
    given: int | None = None
    family: int = NO_COLUMN


class RosterEntry(Schema):
    row: int
    name: str
    status: Literal["new", "present", "doubtful"]  # a doubtful one is left out unless it is ticked
    note: str = ""


class RosterPreview(Schema):
    alphabet: Alphabet | None  # if its accents could be read in several ways
    sheets: list[str]
    sheet: str
    columns: list[str]
    given: int
    family: int
    guessed: bool  # no headings said which column is which
    entries: list[RosterEntry]


def preview(data: bytes, choice: Choice, present: Mapping[str, str]) -> RosterPreview:
    """`present` has the names that the class has already, by their likeness."""
    tables, encoding = read_tables(data, choice.alphabet)
    if not tables:
        raise RefusedError("There are no names in that. Give one pupil on each line.")
    layouts = {name: find_layout(table) for name, table in tables.items()}
    headed = max(tables, key=lambda name: layouts[name].heading_row >= 0)
    sheet = choice.sheet if choice.sheet is not None and choice.sheet in tables else headed
    table, layout = tables[sheet], layouts[sheet]
    if choice.given is not None:
        family = None if choice.family in (NO_COLUMN, choice.given) else choice.family
        layout = replace(layout, given=choice.given, family=family, guessed=False)
        if not {choice.given, family or 0} <= set(range(len(table[0]))):
            raise RefusedError("The list has no such column.")
    labels = table[layout.heading_row] if layout.heading_row >= 0 else max(table, key=filled)
    guessable = set(get_args(Alphabet)) - {"utf_8"}
    return RosterPreview(
        alphabet=choice.alphabet or next((name for name in guessable if name == encoding), None),
        sheets=list(tables),
        sheet=sheet,
        columns=[label or f"Column {place + 1}" for place, label in enumerate(labels)],
        given=layout.given,
        family=NO_COLUMN if layout.family is None else layout.family,
        guessed=layout.guessed,
        entries=list(_entries(table, layout, present)),
    )


def _entries(table: Table, layout: Layout, present: Mapping[str, str]) -> Iterator[RosterEntry]:
    names = dict(_names(table, layout))
    numbered = 2 * sum(bool(re.fullmatch(r"\D+\d+", name)) for name in names.values()) > len(names)
    wide = 2 * sum(filled(table[place]) > 1 for place in names) > len(names)
    used: dict[str, int] = {}
    numbers: dict[int, Iterator[int]] = defaultdict(lambda: count(2))
    rows: dict[tuple[str, ...], int] = {}
    for place, written in names.items():
        name = shortened(written)
        entry = RosterEntry(row=place + 1, name=name, status="new")
        if name != written:
            entry.note = f"Shortened from {written}"
        # Two pupils may share a name, and the gradebook must tell them apart.
        if (twin := used.get(likeness(name))) is not None:
            others = (f"{shortened(name, LONGEST - 5)} {number}" for number in numbers[twin])
            entry.name = next(other for other in others if likeness(other) not in used)
            entry.note = f"Has the same name as row {twin + 1}"
        used[likeness(entry.name)] = place
        whole_row = tuple(map(likeness, [name, *_rest(table[place], layout)]))
        first = rows.setdefault(whole_row, place)
        alone = wide and filled(table[place]) == 1 and (layout.heading_row < 0 or " " in name)
        if likeness(entry.name) in present:
            entry.status, entry.note = "present", "Already in the class"
        elif first != place:
            entry.status, entry.note = "doubtful", f"Repeats row {first + 1}"
        elif alone or _unlike_a_name(written, numbered):
            entry.status, entry.note = "doubtful", "Does not look like a pupil"
        elif namesake := present.get(likeness(name.split()[0])):
            entry.note = f"Is this the {namesake} who has already joined?"
        yield entry


def _names(table: Table, layout: Layout) -> Iterator[tuple[int, str]]:
    for place in range(layout.heading_row + 1, len(table)):
        row = table[place]
        cells = row[layout.given], "" if layout.family is None else row[layout.family]
        headings_again = all(role_of(cell) for cell in cells if cell)
        name = whole_name(*cells)
        if plain(name) and not headings_again:
            yield place, name


def _unlike_a_name(name: str, numbered: bool) -> bool:
    """In a list of "Pupil 1", "Pupil 2" and so on, digits are no cause for doubt."""
    odd_digits = bool(re.search(r"\d", name)) and not numbered
    wordless = not any(char.isalpha() for char in name)
    return odd_digits or wordless or len(name.split()) > 7 or bool(NOT_A_NAME.search(name))


def _rest(row: list[str], layout: Layout) -> list[str]:
    return [cell for place, cell in enumerate(row) if place not in (layout.given, layout.family)]
