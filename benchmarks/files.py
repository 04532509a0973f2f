"""Reading, writing and engraving times, as ratios to other libraries' in the same run.

    python -m benchmarks.files [FOLDER]

The pieces come from music21's corpus. One song is also read at three sizes in each format, the
largest near the limit on notes. With a folder, every MIDI file under it is read first, to show that
time grows with the notes and memory does not grow at all. Times are the process's CPU time.
"""

import argparse
import resource
import subprocess
import sys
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


def milliseconds(job: Job, least: int = 2) -> float:
    """The least of several runs: up to 20, or as many as fit in a second."""
    times: list[float] = []
    while len(times) < least or (len(times) < 20 and sum(times) < 1):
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


def starting(scratch: Path) -> None:
    """The whole command, from a cold start."""
    times = []
    for _ in range(5):
        start = time.perf_counter()
        command = [str(Path(sys.executable).with_name("motet")), "inspect", f"{scratch}/song.mid"]
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    print(f"{'motet inspect, MIDI quartet':42}{1000 * min(times):8.1f} ms")


def scales(bars: int) -> dict[str, bytes]:
    """One part in each format, with 32 notes to a bar."""
    abc = ("X:1\nM:4/4\nL:1/32\nK:C\n" + ("CDEFGABc" * 4 + "|\n") * bars).encode()
    kern = "**kern\n" + ("32c\n32d\n32e\n32f\n" * 8 + "=\n") * bars
    note = "<note><pitch><step>C</step><octave>4</octave></pitch><duration>1</duration></note>"
    measure = f"<measure><attributes><divisions>8</divisions></attributes>{note * 32}</measure>"
    xml = f"<score-partwise><part>{measure * bars}</part></score-partwise>"
    song = music.read_bytes(abc)
    written = {"MIDI": music.encode(song, "midi"), "JSON": music.encode(song, "json")}
    return written | {"MusicXML": xml.encode(), "ABC": abc, "kern": kern.encode()}


def growth() -> None:
    sizes = {32 * bars: scales(bars) for bars in (75, 750, 7500)}
    for name in sizes[2400]:
        rates = (
            f"{1000 * milliseconds(partial(music.read_bytes, each[name]), 1) / notes:.2f} µs a note"
            f" of {notes:,}"
            for notes, each in sizes.items()
        )
        print(f"Read {name}: {', '.join(rates)}", flush=True)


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
    sample = paths[::150]
    row(
        f"Read MIDI: {len(sample)} of those files",
        lambda: list(map(music.read, sample)),
        MusPy=lambda: list(map(muspy.read, sample)),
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
        starting(Path(scratch))
    for label, name in TEXTS.items():
        path = CORPUS / name
        title = f"Read {label}: {len(music.read(path).pitched):,} notes"
        row(title, partial(music.read, path), music21=partial(music21_read, path))
    growth()
    engraving("maple-leaf-rag")
    recording("rooftop-lights")
    recording("maple-leaf-rag")


if __name__ == "__main__":
    main()
