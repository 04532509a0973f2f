"""A person's styles, when their data is exported."""

import json

from motet.accounts.data import Files, exporter, file_name
from motet.accounts.models import Person
from motet.library.personal import song_file
from motet.rules.models import SCOPES, Style


@exporter
def styles(person: Person) -> Files:
    for number, style in enumerate(Style.objects.light().filter(owner=person), 1):
        folder = f"styles/{number} {file_name(style.title)}"
        books: dict[str, object] = {
            scope: json.loads(getattr(style, scope) or "null") for scope in SCOPES
        }
        yield f"{folder}/rules.json", {"title": style.title, "method": style.method, **books}
        for member in style.members.defer("slices").iterator(10):
            path = f"{folder}/pieces/{file_name(member.name)}"
            if member.song:
                yield song_file(path, member.song)
            elif member.file:
                yield path, member.file
