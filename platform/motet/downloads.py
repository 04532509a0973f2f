from django.http import HttpResponse
from django.utils.http import content_disposition_header


def attachment(filename: str, media_type: str, content: bytes = b"") -> HttpResponse:
    disposition = content_disposition_header(True, filename.replace("/", "-"))
    return HttpResponse(content, media_type, headers={"Content-Disposition": disposition})
