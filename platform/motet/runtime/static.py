"""Static files and the soundfont, served by WhiteNoise."""

import asyncio
from collections.abc import AsyncIterator
from functools import cache
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.handlers.asgi import ASGIRequest
from django.http import FileResponse, HttpRequest
from whitenoise.middleware import WhiteNoiseMiddleware

from music.formats.wav import bundled_soundfont

BLOCK = 256 * 1024


@cache
def soundfont() -> tuple[str, Path]:
    """The soundfont's URL, which changes with the file so that browsers can keep it, and path."""
    path = Path(settings.SOUNDFONT or bundled_soundfont())
    if not path.is_file():
        raise ImproperlyConfigured(f"There is no soundfont at {path}. Check MOTET_SOUNDFONT.")
    stat = path.stat()
    return f"{settings.STATIC_URL}sound/{stat.st_size:x}-{int(stat.st_mtime):x}.sf2", path


def check_files() -> None:
    """Fail at start, not at the first page, if something that browsers need is missing."""
    soundfont()
    if not settings.DJANGO_VITE["default"]["manifest_path"].exists():
        raise ImproperlyConfigured("The front end is not built. Run `make setup`.")


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __init__(self, get_response: Any) -> None:
        super().__init__(get_response)
        url, path = soundfont()
        self.add_file_to_dictionary(url, str(path))

    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> FileResponse:
        response: FileResponse = WhiteNoiseMiddleware.serve(static_file, request)
        if isinstance(request, ASGIRequest):  # where Django would read a whole file into memory
            response.streaming_content = blocks(response.file_to_stream)
        return response


async def blocks(file: IO[bytes] | None) -> AsyncIterator[bytes]:
    while file and (block := await asyncio.to_thread(file.read, BLOCK)):
        yield block
