"""Open an XML document safely, plain or in the zip container of .mxl and .mscz files."""

import html
import io
import re
import zipfile
from contextlib import suppress
from urllib.parse import unquote

from lxml import etree

from music.formats import limits
from music.formats.errors import ReadError
from music.formats.text import decode

Element = etree._Element

CONTAINER = "META-INF/container.xml"
MAX_NODES = 4_000_000

# Slips that programs and people make in titles and lyrics: control characters, and an ampersand
# that starts none of XML's own escapes.
SLIPS = re.compile(
    r"[\0-\x08\x0b\x0c\x0e-\x1f]|&#(?:x0?[0-8bcef]|x1[\da-f]|[0-8]|1[124-9]|2\d|3[01]);"
    r"|&(?!#\d+;|#x[\da-f]+;|(?:amp|lt|gt|quot|apos);)(?:\w{1,30};)?",
    re.IGNORECASE,
)
SCORE = re.compile(r"<(score-partwise|score-timewise|museScore)[\s>]")
OTHER_XML = {
    "mei": "an MEI file",
    "opus": "a MusicXML opus, which only lists other files",
    "score": "a capella file",
    "lmms-project": "an LMMS project",
    "Ableton": "an Ableton Live set",
    "rosegarden-data": "a Rosegarden project",
    "GPIF": "a Guitar Pro file",
}


def parse(data: bytes) -> Element:
    """The root of an XML document. No entity is expanded, and no other file is read."""
    limits.check(data.count(b"<"), MAX_NODES, "XML tags")
    limits.check(data.count(b"="), MAX_NODES // 2, "XML attributes")
    limits.check(data.count(b"&"), limits.MAX_SYMBOLS, "XML escapes")
    text = decode(data)  # editors change a file's encoding and leave its declaration as it was
    if "<!ENTITY" in text:
        raise ReadError("This XML file defines entities, which no score needs. Export it again.")
    text = text.strip("\ufeff\0\x1a \t\r\n")
    try:
        root = _tree(text)
    except etree.XMLSyntaxError:
        try:
            root = _tree(SLIPS.sub(_mended, _score_alone(text), limits.MAX_SYMBOLS))
        except etree.XMLSyntaxError as error:
            raise ReadError(
                f"This XML file is damaged or cut short at line {error.lineno}. "
                "Export or download it again."
            ) from error
    etree.strip_elements(root, etree.Entity, with_tail=False)
    if root.tag != etree.QName(root).localname:
        for element in root.iter():
            element.tag = etree.QName(element).localname
    return root


def describe(root: Element) -> str:
    """What a document is, when it is not a score that Motet reads."""
    return OTHER_XML.get(root.tag, "an XML file, but not a MusicXML score")


def _score_alone(text: str) -> str:
    """Without what mail, servers and overwritten files leave around it. Line numbers are kept."""
    if not (opening := SCORE.search(text)):
        return text
    score, closing, _ = text[opening.start() :].partition(f"</{opening[1]}>")
    return "\n" * text.count("\n", 0, opening.start()) + score + closing


def _mended(slip: re.Match[str]) -> str:
    is_control = slip[0].startswith("&#") or not slip[0].startswith("&")
    return " " if is_control else html.escape(html.unescape(slip[0]))


def _tree(text: str) -> Element:
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_blank_text=True,
        remove_comments=True,
        remove_pis=True,
    )
    return etree.fromstring(text.encode(), parser)


def scores_among(names: list[str]) -> list[str]:
    """The members of an archive that are named like scores."""
    return [
        name
        for name in names
        if name.lower().endswith((".musicxml", ".xml", ".mscx"))
        and not name.startswith(("__MACOSX/", "META-INF/"))
    ]


def unpack(data: bytes) -> bytes:
    """The score in a compressed file: the one its container names, not the parts beside it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        # If the container is wrong, the full score is the largest.
        scores = sorted(scores_among(names), key=lambda name: -archive.getinfo(name).file_size)
        with suppress(KeyError, ReadError):
            rootfiles = parse(_member(archive, CONTAINER)).iter("rootfile")
            listed = [rootfile.get("full-path", "") for rootfile in rootfiles]
            listed += [unquote(path).replace("\\", "/").lstrip("./") for path in listed]
            scores = [name for name in listed if not name.lower().endswith(".pdf")] + scores
        known = set(names)
        return _member(archive, next(name for name in scores if name in known))


def pack(score: bytes) -> bytes:
    """A score as a compressed file."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.recordare.musicxml", zipfile.ZIP_STORED)
        archive.writestr(
            CONTAINER,
            '<?xml version="1.0" encoding="UTF-8"?>\n'
            '<container><rootfiles><rootfile full-path="score.musicxml"/></rootfiles></container>',
        )
        archive.writestr("score.musicxml", score)
    return buffer.getvalue()


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    entry = archive.getinfo(name)
    limits.check_size(entry.file_size, limits.MAX_UNPACKED_BYTES, "unpacks to")
    if entry.flag_bits & 1:
        raise ReadError("This file is locked with a password. Export it again without one.")
    # Only deflate, the format's own method, is unpacked in bounded steps.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ReadError("This file is compressed in an unusual way. Export it as .musicxml.")
    with archive.open(entry) as member:
        return member.read(entry.file_size)
