"""Files for people to save, under names made from what they typed."""

import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header

from motet.schema import one_line

LONGEST = 200  # bytes, which leaves room for a number within any system's 255
# What some system forbids, and the marks that would show "gpj.exe" as "exe.jpg".
UNFIT = re.compile('[\\\\/:*?"<>|\u202a-\u202e\u2066-\u2069]')
DEVICE = re.compile(r"^(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$))", re.IGNORECASE)  # on Windows


def file_name(title: str) -> str:
    """A title as one step of a path, which any system can store. A long one keeps its ending."""
    name = UNFIT.sub("-", one_line(title)).encode()[-LONGEST:].decode(errors="ignore")
    return DEVICE.sub("_", name.strip(". ")) or "Untitled"


def attachment(filename: str, media_type: str, content: bytes = b"") -> HttpResponse:
    disposition = content_disposition_header(True, file_name(filename))
    return HttpResponse(content, media_type, headers={"Content-Disposition": disposition})
