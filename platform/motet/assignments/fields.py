"""What people type into an assignment, checked and tidied."""

import unicodedata
from datetime import UTC, datetime
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import BeforeValidator, Field, StringConstraints

from motet.errors import RefusedError
from motet.schema import Schema

YEARS = range(2000, 2200)


def _lines(value: object) -> object:
    """Without the control characters that databases and spreadsheets refuse."""
    if not isinstance(value, str):
        return value
    text = "\n".join(f"{value}.".splitlines())[:-1]  # the dot keeps a last, empty line
    return "".join(
        char if char == "\n" or unicodedata.category(char) not in ("Cc", "Cs") else " "
        for char in text
    )


Prose = Annotated[str, StringConstraints(max_length=2000), BeforeValidator(_lines)]
Points = Annotated[float, Field(ge=0, le=10_000, multiple_of=0.25, allow_inf_nan=False)]
Worth = Annotated[Points, Field(gt=0, le=100)]


def sent(changes: Schema, zone: ZoneInfo) -> dict[str, Any]:
    """The fields that were sent. Null clears a time or a pass mark, and leaves the rest alone."""
    return {
        name: _instant(value, zone) if isinstance(value, datetime) else value
        for name, value in changes.model_dump(exclude_unset=True).items()
        if value is not None or name in ("due", "extension", "pass_mark")
    }


def _instant(moment: datetime, zone: ZoneInfo) -> datetime:
    """A time with no offset is read on the class's own clocks, as they will be on that day."""
    if moment.year not in YEARS:
        raise RefusedError(f"The year must be from {YEARS[0]} to {YEARS[-1]}, not {moment.year}.")
    if moment.tzinfo:
        return moment
    # Of an hour that comes twice when the clocks go back, pupils get the later.
    found = moment.replace(tzinfo=zone, fold=1).astimezone(UTC)
    if found.astimezone(zone).replace(tzinfo=None) != moment:
        raise RefusedError(
            f"There is no {moment:%H:%M} on {moment.day} {moment:%B %Y} in {zone.key}, "
            "because the clocks go forward. Choose another time."
        )
    return found.replace(second=59)  # work that comes at 23:59 is in time for 23:59


def wall_clock(moment: datetime | None, zone: ZoneInfo) -> str:
    """For a spreadsheet, whose own dates have no time zones."""
    return f"{moment.astimezone(zone):%Y-%m-%d %H:%M %Z}" if moment else ""
