"""Reading, writing and engraving times, as ratios to other libraries' in the same run.

    python -m benchmarks.files [FOLDER]

The pieces come from music21's corpus. With a folder, every MIDI file under it is also read, to show
that time grows with the notes and memory does not grow at all. Times are the process's CPU time.
"""

import argparse
import resource
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path

import midirenderer
import muspy
import pretty_midi
from music21 import converter

import music
from music.formats.wav import bundled_soundfont
from music.notation import engrave
from music.starters import STARTERS

CORPUS = Path(str(files("music21") / "corpus"))
SCORES = {"chorale": "bach/bwv66.6.mxl", "quartet": "haydn/opus74no1/movement1.mxl"}
TEXTS = {"ABC": "ryansMammoth/FishersHornpipe.abc", "kern": "beethoven/opus18no1/movement1.krn"}

Job = Callable[[], object]

# Without these options, music21 would read its own cache.
music21_read = partial(converter.parse, forceSource=True, storePickle=False)


def milliseconds(job: Job) -> float:
    """The least of several runs: up to 20, or as many as fit in two seconds."""
    times: list[float] = []
    while len(times) < 2 or (len(times) < 20 and sum(times) < 2):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return 1000 * min(times)


def row(name: str, ours: Job, **peers: Job) -> None:
    own = milliseconds(ours)
    ratios = (f"{own / milliseconds(job):.3f} of {peer}" for peer, job in peers.items())
    print(f"{name:42}{own:8.1f} ms   {', '.join(ratios)}", flush=True)


def compare(label: str, score: Path, scratch: Path) -> None:
    song = music.read(score)
    label = f"{label}, {len(song.pitched):,} notes"
    midi, json, xml = (scratch / f"song.{ending}" for ending in ("mid", "json", "musicxml"))
    music.write(song, midi)
    music.write(song, json)
    readers = {"music21": music21_read, "MusPy": muspy.read}
    for name, path, peers in (
        ("MusicXML", score, readers),
        ("MIDI", midi, readers | {"pretty_midi": pretty_midi.PrettyMIDI}),
        ("JSON", json, {"MusPy": muspy.load_json}),
    ):
        jobs = {peer: partial(read, str(path)) for peer, read in peers.items()}
        row(f"Read {name}: {label}", partial(music.read, path), **jobs)
    stream, theirs, pretty = (
        music21_read(score),
        muspy.read(midi),
        pretty_midi.PrettyMIDI(str(midi)),
    )
    row(
        f"Write MusicXML: {label}",
        partial(music.write, song, xml),
        music21=partial(stream.write, "musicxml", xml),
    )
    row(
        f"Write MIDI: {label}",
        partial(music.write, song, midi),
        MusPy=partial(theirs.write_midi, midi),
        pretty_midi=partial(pretty.write, str(midi)),
    )
    row(f"Write JSON: {label}", partial(music.write, song, json), MusPy=partial(theirs.save, json))


def engraving(slug: str) -> None:
    """Beside the usual way to the same picture: music21's MusicXML, given to Verovio."""
    import verovio
    from music21.musicxml.m21ToXml import GeneralObjectExporter

    verovio.enableLog(verovio.LOG_OFF)
    song, toolkit = STARTERS[slug].load().excerpt(1, 16), verovio.toolkit()
    stream = converter.parseData(music.encode(song, "musicxml").decode())

    def usual() -> list[str]:
        toolkit.loadData(GeneralObjectExporter(stream).parse().decode())
        return [toolkit.renderToSVG(page + 1) for page in range(toolkit.getPageCount())]

    row(f"Engrave 16 bars: {slug}", partial(engrave, song), **{"music21 and Verovio": usual})


def recording(slug: str) -> None:
    """Beside the synthesizer alone, which neither rings out nor sets the level."""
    song = STARTERS[slug].load()
    given = bundled_soundfont().read_bytes(), music.encode(song, "midi")
    bare = partial(midirenderer.render_wave_from, *given)
    title = f"Write WAV, {song.seconds:.0f} s: {slug}"
    row(title, partial(music.encode, song, "wav"), midirenderer=bare)


def read_folder(folder: Path) -> None:
    paths = sorted(folder.rglob("*.mid"))
    for quarter in range(4):
        start = time.process_time()
        songs = map(music.read, paths[quarter::4])
        notes = sum(len(part.notes) for song in songs for part in song.parts)
        seconds = time.process_time() - start
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"{len(paths[quarter::4])} files, {notes:,} notes: {seconds:.1f} s, peak {peak:.0f} MB"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    if folder := parser.parse_args().folder:
        read_folder(folder)
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as scratch:
        for label, name in SCORES.items():
            compare(label, CORPUS / name, Path(scratch))
    for label, name in TEXTS.items():
        path = CORPUS / name
        title = f"Read {label}: {len(music.read(path).pitched):,} notes"
        row(title, partial(music.read, path), music21=partial(music21_read, path))
    engraving("maple-leaf-rag")
    recording("rooftop-lights")
    recording("maple-leaf-rag")


if __name__ == "__main__":
    main()
