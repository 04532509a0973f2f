"""Files that are too large, or built to make a reader slow, each with what its refusal says.

None in place of the words means that the file is within the limits, and must be read.
"""

import json
import struct

import music
from music.formats import MAX_BYTES
from tests.support.files import zipped

ABC = b"X:1\nL:1/4\nK:C\n"
NOTE = "<note>{}<pitch><step>C</step><octave>4</octave></pitch><duration>{}</duration>{}</note>"
C = NOTE.format("", 1, "")
TIED_CHORD = NOTE.format("<chord/>", 1, '<tie type="stop"/><tie type="start"/>')
SIMILE = '<attributes><measure-style><measure-repeat type="start"/></measure-style></attributes>'
CHORD = "<Chord><durationType>64th</durationType><Note><pitch>60</pitch></Note></Chord>"
MIDI_C = b"\0\x90\x3c\x40\1\x3c\0"


def midi(*tracks, division=96):
    chunks = (b"MTrk" + struct.pack(">I", len(t) + 4) + t + b"\0\xff\x2f\0" for t in tracks)
    return b"MThd" + struct.pack(">IHHH", 6, 1, len(tracks), division) + b"".join(chunks)


def musicxml(*measures, parts=1):
    part = "<part>" + "".join(f"<measure>{content}</measure>" for content in measures) + "</part>"
    return f"<score-partwise>{part * parts}</score-partwise>".encode()


def musescore(*measures):
    bars = "".join(f"<Measure>{content}</Measure>" for content in measures)
    body = f"<Score><Part><Staff/></Part><Staff>{bars}</Staff></Score>"
    return f'<museScore version="3.02">{body}</museScore>'.encode()


def muspy(**track):
    return json.dumps({"resolution": 24, "tracks": [track]}).encode()


HOSTILE = {
    "too many bytes": (lambda: midi(MIDI_C) + bytes(MAX_BYTES), "is more than 32 MB"),
    "zip bomb": (lambda: zipped({"a.xml": bytes(65 * 2**20)}), "unpacks to more than 64 MB"),
    "crowded zip": (lambda: zipped(dict.fromkeys(map(str, range(10_001)), "")), "10,000 files"),
    "zip in a zip": (lambda: zipped({"a.xml": zipped({"a.xml": musicxml(C)})}), "damaged"),
    "entities": (
        lambda: b'<!DOCTYPE a [<!ENTITY b "b"><!ENTITY c "&b;&b;">]><a>&c;</a>',
        "entities",
    ),
    "deep XML": (lambda: musicxml("<a>" * 100_000 + "</a>" * 100_000), "damaged"),
    "wide XML": (lambda: zipped({"a.xml": musicxml("<a/>" * 4_000_000)}), "XML tags"),
    "many attributes": (lambda: musicxml('<a b="" c="" d=""/>' * 700_000), "XML attributes"),
    "many parts": (lambda: musicxml(C, parts=257), "256 parts"),
    "many measures": (lambda: musicxml(*[C] * 10_001), "10,000 bars"),
    "endless note": (lambda: musicxml(NOTE.format("", "9" * 30, "")), "160,000 beats"),
    "tiny divisions": (
        lambda: musicxml("<attributes><divisions>1e-300</divisions></attributes>" + C),
        "160,000 beats",
    ),
    "giant tied chord": (lambda: musicxml(*[C + TIED_CHORD * 2000] * 3), None),
    "repeated giant bar": (
        lambda: musicxml(C + TIED_CHORD * 5000, SIMILE, *[""] * 9000),
        "250,000 notes",
    ),
    "MuseScore's repeated bar": (
        lambda: musescore(CHORD * 1000, *["<RepeatMeasure/>"] * 9000),
        "250,000 notes",
    ),
    "nested tuplets": (lambda: musescore("<Tuplet/>" * 100 + CHORD), "nested tuplets"),
    "long MIDI": (lambda: midi(b"\xff\xff\x7f" + MIDI_C[1:], division=1), "10,000 bars"),
    "dense MIDI": (lambda: midi(*[MIDI_C * 60_000] * 5), "250,000 notes"),
    "heavy MIDI": (lambda: midi(MIDI_C + b"\0\xb0\1\1" * 2_200_000), "tracks of more than 8 MB"),
    "many tracks": (lambda: midi(*[b""] * 4097), "4,096 tracks"),
    "hanging notes": (lambda: midi(b"\0\x90\x3c\x40" * 10_000 + b"\0\xb1\x7b\0" * 10_000), None),
    "dense ABC": (lambda: ABC + b"CDEFGABcde\n" * 25_001, "250,000 notes"),
    "many tunes": (lambda: ABC * 10_001, "10,000 tunes"),
    "long rest": (lambda: ABC + b"C|Z999999999|", "10,000 bars"),
    "long ABC note": (lambda: ABC + b"C" + b"9" * 40, "160,000 beats"),
    "many voices": (lambda: ABC + b"".join(b"V:%d\nC|\n" % n for n in range(257)), "256 parts"),
    "many overlays": (lambda: ABC + b"C&" * 10_000, "16 overlays"),
    "open brackets": (lambda: ABC + b"C" + b"[" * 10_000 + b":" * 80_000, None),
    "dense kern": (lambda: b"**kern\n" + b"4c\n" * 250_001, "250,000 notes"),
    "long kern note": (lambda: b"**kern\n1%999999c\n*-\n", "160,000 beats"),
    "odd kern lengths": (
        lambda: b"**kern\n" + b"".join(b"%dc\n" % n for n in range(1, 999)),
        "no musical sense",
    ),
    "doubling spines": (
        lambda: b"**kern\n" + b"".join(b"*^\t" * 2**n + b"\n" for n in range(15)),
        "1,024 columns",
    ),
    "late JSON": (lambda: muspy(notes=[{"time": 1e30, "duration": 1, "pitch": 60}]), "beats"),
    "deep JSON": (lambda: b'{"a":' + b"[" * 100_000, "damaged"),
    "giant JSON chord": (
        lambda: muspy(chords=[{"time": 0, "duration": 1, "pitches": [60] * 250_001}]),
        "250,000 notes",
    ),
}


def outcome(name):
    """What reading one of them says, or None if it gives a song."""
    try:
        music.read_bytes(HOSTILE[name][0]())
    except music.ReadError as error:
        return str(error)
    return None
