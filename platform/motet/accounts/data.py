"""Everything that the site holds about a person: exporting it, and deleting it."""

from collections.abc import Callable, Iterable

from django.dispatch import Signal

from motet.accounts.models import Person

# A path inside the export, with bytes or anything that can be written as JSON.
Exporter = Callable[[Person], Iterable[tuple[str, object]]]

_exporters: list[Exporter] = []

# Sent with `person` in the transaction that deletes them, just before whatever points at them
# cascades. Apps hand over what others still need.
leaving = Signal()


def exporter(files: Exporter) -> Exporter:
    """Add an app's files to every person's export."""
    _exporters.append(files)
    return files
