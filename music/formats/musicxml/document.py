"""Open a MusicXML document safely, and hand it over in partwise order."""

import io
import zipfile

from lxml import etree

from music.formats import limits
from music.formats.errors import ReadError

Element = etree._Element

CONTAINER = "META-INF/container.xml"


def parse(data: bytes) -> Element:
    """The root of an XML document. No entity is expanded, and no other file is read."""
    parser = etree.XMLParser(
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_blank_text=True,
        remove_comments=True,
        remove_pis=True,
    )
    limits.check(data.count(b"<"), 40 * limits.MAX_NOTES, "XML tags")
    try:
        root = etree.fromstring(data.lstrip(b" \t\r\n"), parser)
    except etree.XMLSyntaxError as error:
        raise ReadError(
            f"This XML file is damaged or cut short at line {error.lineno}. "
            "Export or download it again."
        ) from error
    etree.strip_elements(root, etree.Entity, with_tail=False)  # type: ignore[arg-type]
    if root.nsmap:
        for element in root.iter():
            element.tag = etree.QName(element).localname
    return root


def unpack(data: bytes) -> bytes:
    """The score in a compressed file: the one its container names, not the parts beside it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        scores = [name for name in names if name.lower().endswith((".musicxml", ".xml"))]
        if CONTAINER in names:
            rootfiles = parse(_member(archive, CONTAINER)).iter("rootfile")
            scores = [rootfile.get("full-path", "") for rootfile in rootfiles] + scores
        return _member(archive, next(n for n in scores if n in names and n != CONTAINER))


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


def measures_by_part(root: Element) -> list[tuple[str, list[Element]]]:
    """Each part's id and measures, whether the document is partwise or timewise."""
    if root.tag == "score-partwise":
        return [(part.get("id", ""), part.findall("measure")) for part in root.iterfind("part")]
    bars = [{part.get("id", ""): part for part in bar} for bar in root.iterfind("measure")]
    ids = dict.fromkeys(part_id for bar in bars for part_id in bar)
    limits.check(len(ids), limits.MAX_PARTS, "parts")
    limits.check(len(bars), limits.MAX_BARS, "bars")
    silent = etree.Element("measure")
    return [(part_id, [bar.get(part_id, silent) for bar in bars]) for part_id in ids]
