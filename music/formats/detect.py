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
    rb"\[NWZ\]|\[NoteWorthy|!NoteWorthy": f"This is a NoteWorthy Composer file. {EXPORT}",
    rb"cap\d-v": f"This is a capella file. {EXPORT}",
    rb"SCO[W5]": f"This is an Encore file. {EXPORT}",
    rb"CAKEWALK|RIFF....CAKE": f"This is a Cakewalk project. {EXPORT}",
    rb"<REAPER_PROJECT": f"This is a REAPER project. {EXPORT}",
    rb"ptab|.{0,4}T\0?u\0?x\0?G": f"This is a Power Tab or TuxGuitar file. {EXPORT}",
    rb"Extended Module:|IMPM|.{44}SCRM|.{1080}M\.K\.": f"This is a tracker module. {EXPORT}",
    rb"FORM....X(DIR|MID)|MUS\x1a|MMMD": f"This is a game's or a phone's music file. {EXPORT}",
    rb"RIFF....(sfbk|DLS )": f"This is a bank of instrument sounds, and has no notes. {CHOOSE}",
    rb"\0\x05\x16\x07": "This is a hidden file that macOS keeps beside the real one. "
    "Choose the file whose name does not start with a dot.",
    rb"L\0\0\0\x01\x14\x02\0|book\0\0\0\0mark|\[InternetShortcut\]|version https://git-lfs": (
        "This is only a link to a file. Download or choose the file itself."
    ),
    rb"FLhd": f"This is an FL Studio project. {EXPORT}",
    rb"SMF2CLIP": "This is a MIDI 2.0 clip. Export a standard MIDI file instead.",
    rb".SIBELIUS": f"This is a Sibelius file. {EXPORT}",
    rb"ENIGMA|Finale\(": f"This is a Finale file. {EXPORT}",
    rb".FICHIER GUITAR|BCF[SZ]": f"This is a Guitar Pro file. {EXPORT}",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!|BZh\d1AY|\xfd7zXZ|.{257}ustar": (
        f"This is an archive. Unpack it first. {CHOOSE}"
    ),
    rb"(?i).{0,400}<(!doctype html|html)": f"This is a web page, not music. {CHOOSE}",
}

# Patterns for the names inside a zip file.
REFUSED_ZIPS = {
    r"\[Content_Types\]\.xml|META-INF/manifest\.xml|Index/Document\.iwa": DOCUMENT,
    r".*\.gpif": f"This is a Guitar Pro file. {EXPORT}",
    r"score\.dat": f"This is a Finale file. {EXPORT}",
    r".*\.dtn": f"This is a Dorico file. {EXPORT}",
    r".*\.band/.*": f"This is a GarageBand project. {EXPORT}",
    r".*\.logicx/.*": f"This is a Logic project. {EXPORT}",
    r".*\.opf": f"This is an e-book, not music. {CHOOSE}",
}


def detect(data: bytes) -> Kind:
    if not data:
        raise ReadError("This file is empty. Export or download it again.")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _detect_zip(data)
    # Perhaps after a RIFF, MacBinary or ID3 header, but not as the first file of a tar archive.
    if data[8:12] == b"RMID" or (b"MThd\0\0\0" in data[:4096] and data[257:262] != b"ustar"):
        return "midi"
    for pattern, message in REFUSED.items():
        if re.match(pattern, data, re.DOTALL):
            raise ReadError(message)
    start = data[:2000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if start.startswith(b"<") or re.search(rb"<score-(part|time)wise", start):
        return "xml"
    if re.match(rb'\{\s*["}]', start):
        return "json"
    return _detect_text(decode(data))


def _detect_text(text: str) -> Kind:
    text = text[: 2**20].lstrip("\ufeff")
    if re.search(r"(?:^|[\r\n\t]) {0,20}\*\*kern\b", text):
        return "kern"
    fields = set(re.findall(r"(?:^|[\r\n])[^\S\r\n]{0,20}([KXTML]):", text))
    if "K" in fields and (len(fields) > 1 or "|" in text):
        return "abc"
    if "X" in fields and len(fields) > 1:
        raise ReadError("This ABC tune has no key. Put a line such as K:C before its notes.")
    if re.search(r"^\*\*[a-z]+(\t|\r?$)", text, re.MULTILINE):
        raise ReadError("This Humdrum file has no **kern spine. Convert its notes to kern first.")
    if re.search(r"^resolution: \d", text, re.MULTILINE):
        raise ReadError("This is MusPy's YAML. Save it from MusPy as JSON instead.")
    if not text or re.search(r"[\0-\x08]", text):
        raise ReadError(f"This file is not music that Motet can read. {CHOOSE}")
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
