"""Open an XML document safely, plain or in the zip container of .mxl and .mscz files."""

import io
import zipfile

from lxml import etree

from music.formats import limits
from music.formats.errors import ReadError
from music.formats.text import decode

Element = etree._Element

CONTAINER = "META-INF/container.xml"


def parse(data: bytes) -> Element:
    """The root of an XML document. No entity is expanded, and no other file is read."""
    limits.check(data.count(b"<"), 16 * limits.MAX_NOTES, "XML tags")
    text = decode(data)  # editors change a file's encoding and leave its declaration as it was
    if "<!ENTITY" in text:
        raise ReadError("This XML file defines entities, which no score needs. Export it again.")
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_blank_text=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(text.strip("\ufeff\0\x1a \t\r\n").encode(), parser)
    except etree.XMLSyntaxError as error:
        raise ReadError(
            f"This XML file is damaged or cut short at line {error.lineno}. "
            "Export or download it again."
        ) from error
    etree.strip_elements(root, etree.Entity, with_tail=False)
    if root.nsmap:
        for element in root.iter():
            element.tag = etree.QName(element).localname
    return root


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
        scores = scores_among(names)
        if CONTAINER in names:
            rootfiles = parse(_member(archive, CONTAINER)).iter("rootfile")
            scores = [rootfile.get("full-path", "") for rootfile in rootfiles] + scores
        return _member(archive, next(n for n in scores if n in names))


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
    # Only deflate, the format's own method, is unpacked in bounded steps.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ReadError("This file is compressed in an unusual way. Export it as .musicxml.")
    with archive.open(entry) as member:
        return member.read(entry.file_size)
