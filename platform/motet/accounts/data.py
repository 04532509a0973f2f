"""Everything that the site holds about a person: exporting it, and deleting it.

Each app does its own part, in a module called `personal`.
"""

import json
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePosixPath

from django.db import transaction
from django.dispatch import Signal
from django.http import FileResponse
from pydantic_core import to_jsonable_python

from motet import audit
from motet.accounts.models import Person
from motet.downloads import file_name as file_name  # the apps' exporters need it too
from motet.rates import Rate
from motet.runtime.static import blocks

# A path inside the export, with bytes or anything that can be written as JSON.
Files = Iterator[tuple[str, object]]
Exporter = Callable[[Person], Iterable[tuple[str, object]]]

EXPORTS = Rate("exports of this account", 6)

_exporters: list[Exporter] = []

# Sent with `person` in the transaction that deletes them, just before whatever points at them
# cascades. Apps hand over what others still need.
leaving = Signal()


def exporter(files: Exporter) -> Exporter:
    """Add an app's files to every person's export."""
    _exporters.append(files)
    return files


def export(person: Person) -> FileResponse:
    EXPORTS.count(person.pk)
    spool = tempfile.TemporaryFile()  # noqa: SIM115  (the response closes it)
    with zipfile.ZipFile(spool, "w", zipfile.ZIP_DEFLATED) as archive:
        for files in _exporters:
            for path, content in files(person):
                archive.writestr(_unused(archive, path), _as_bytes(content))
    spool.seek(0)
    response = FileResponse(
        spool, as_attachment=True, filename=f"Motet {file_name(str(person))}.zip"
    )
    response.streaming_content = blocks(spool)
    return response


@transaction.atomic
def delete(person: Person, by: Person) -> None:
    audit.note("deleted an account", by=by, person=person)
    leaving.send(Person, person=person)
    person.delete()


@exporter
def _account(person: Person) -> Files:
    fields = ("name", "username", "role", "date_joined", "last_login")
    sent = list(person.invitations.values("label", "used", "expires"))
    yield "account.json", {name: getattr(person, name) for name in fields} | {"invitations": sent}


def _unused(archive: zipfile.ZipFile, wanted: str) -> str:
    path, number = PurePosixPath(wanted), 1
    while wanted in archive.NameToInfo:
        number += 1
        wanted = str(path.with_stem(f"{path.stem} ({number})"))
    return wanted


def _as_bytes(content: object) -> bytes:
    if isinstance(content, bytes | memoryview):
        return bytes(content)
    return json.dumps(to_jsonable_python(content), indent=2, ensure_ascii=False).encode()
