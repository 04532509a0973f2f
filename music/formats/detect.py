"""Tell what a file is from its content, and say what to do when it is not music we can read."""

import io
import re
import zipfile
from typing import Literal

from music.formats import limits
from music.formats.errors import ReadError
from music.formats.text import decode

Kind = Literal["midi", "xml", "zip", "abc", "kern", "json"]

CHOOSE = "Choose a MIDI, MusicXML, MuseScore, ABC or kern file."
EXPORT = "Export MusicXML or MIDI from the program that made it."
RECORDING = f"Motet reads notes, not sound. {EXPORT}"
PICTURE = f"Motet cannot read notes from a picture of a page. {EXPORT}"
DOCUMENT = f"This is a word processor or office document, not music. {CHOOSE}"

# Patterns for the start of a file.
REFUSED = {
    rb"%PDF": f"This is a PDF, not a music file. {PICTURE}",
    rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|....ftyp(hei|avif|mif1)"
    rb"|.{0,400}<svg": f"This is an image, not a music file. {PICTURE}",
    rb"ID3|\xff[\xf1-\xf3\xf9-\xfb]|fLaC|OggS|RIFF....(WAVE|AVI )|FORM....AIF|....ftyp|caff"
    rb"|\x1aE\xdf\xa3|0&\xb2u": f"This is an audio or video recording. {RECORDING}",
    rb"\xd0\xcf\x11\xe0|\{\\rtf": DOCUMENT,
    rb".{0,400}<mei\b": f"This is an MEI file. {EXPORT}",
    rb"(.{0,2000}\n)?\\version \"": f"This is a LilyPond file. {EXPORT}",
    rb"FLhd": f"This is an FL Studio project. {EXPORT}",
    rb"SMF2CLIP": "This is a MIDI 2.0 clip. Export a standard MIDI file instead.",
    rb".SIBELIUS": f"This is a Sibelius file. {EXPORT}",
    rb"ENIGMA|Finale\(": f"This is a Finale file. {EXPORT}",
    rb".FICHIER GUITAR|BCF[SZ]": f"This is a Guitar Pro file. {EXPORT}",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!": f"This is an archive. Unpack it first. {CHOOSE}",
    rb"(?i).{0,400}<(!doctype html|html)": f"This is a web page, not music. {CHOOSE}",
}

# Patterns for the names inside a zip file.
REFUSED_ZIPS = {
    r"\[Content_Types\]\.xml|META-INF/manifest\.xml|Index/Document\.iwa": DOCUMENT,
    r".*\.gpif": f"This is a Guitar Pro file. {EXPORT}",
    r"score\.dat": f"This is a Finale file. {EXPORT}",
    r".*\.dtn": f"This is a Dorico file. {EXPORT}",
    r".*\.band/.*": f"This is a GarageBand project. {EXPORT}",
}


def detect(data: bytes) -> Kind:
    if not data:
        raise ReadError("This file is empty. Export or download it again.")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _detect_zip(data)
    if b"MThd\0\0\0" in data[:512]:  # perhaps after a RIFF or MacBinary header
        return "midi"
    for pattern, message in REFUSED.items():
        if re.match(pattern, data, re.DOTALL):
            raise ReadError(message)
    start = data[:2000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if start.startswith(b"<"):
        return "xml"
    if re.match(rb'\{\s*["}]', start):
        return "json"
    if not (text := decode(data)):
        raise ReadError(f"This file is not music that Motet can read. {CHOOSE}")
    if re.search(r"(?:^|[\t\r\n])\*\*kern\b", text):
        return "kern"
    fields = set(re.findall(r"(?:^|[\r\n])[^\S\r\n]{0,20}([KXTML]):", text))
    if "K" in fields and (len(fields) > 1 or "|" in text):
        return "abc"
    if "X" in fields and len(fields) > 1:
        raise ReadError("This ABC tune has no key. Put a line such as K:C before its notes.")
    raise ReadError(f"This is a text file, not music. {CHOOSE}")


def _detect_zip(data: bytes) -> Kind:
    from music.formats import markup

    limits.check(data.count(b"PK\x01\x02"), 10_000, "files inside it")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
    except zipfile.BadZipFile as error:
        raise ReadError(
            "This compressed file is damaged or cut short. Export or download it again."
        ) from error
    for pattern, message in REFUSED_ZIPS.items():
        if any(re.fullmatch(pattern, name) for name in names):
            raise ReadError(message)
    if markup.CONTAINER in names or len(markup.scores_among(names)) == 1:
        return "zip"
    raise ReadError(f"This is a zip archive. Unpack it first. {CHOOSE}")
