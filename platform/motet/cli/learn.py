import json
import os
import signal
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from motet.cli.sources import blaming

if TYPE_CHECKING:
    from lattice.rules import Collection, Rule

Item = TypeVar("Item")
Read = TypeVar("Read")

MOST_READERS = 8  # each may hold a large score


@click.command()
@click.argument(
    "folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path)
)
@click.option("--rules", type=int, help="The most rules for the teacher to choose.  [default: 20]")
@click.option("--tolerance", type=float, help="Stop once no gap is wider than this, in bits.")
@click.option(
    "--n",
    "-n",
    type=int,
    help="The most chords in a row that a rule looks at: 1 to 4.  [default: 1]",
)
@click.option(
    "--teacher",
    type=click.Choice(["balanced", "staircase"]),
    help="The widest gap for its difficulty (default), or the paper's: easy rules first.",
)
@click.option(
    "--lifting",
    type=click.Choice(["shannon", "least-squares"]),
    help="How the student fits its rules.  [default: shannon]",
)
@click.option("--difficulty", type=float, help="The most entropy a rule may have.  [default: 6]")
@click.option("--satisfaction", type=float, help="How faithful to become: 0 to 1.  [default: 1]")
@click.option("--deviation", type=float, help="How far rules are bent: 0 to 1.  [default: 0]")
@click.option("--seed", type=int, help="For bending and writing.  [default: 0]")
@click.option("--voices", type=click.IntRange(1, 4), help="[default: what most of the music has]")
@click.option(
    "--device", type=click.Choice(["cpu", "cuda", "auto"]), default="cpu", show_default=True
)
@click.option("--json", "as_json", is_flag=True, help="Print the trace as JSON.")
@click.option("-o", "--out", type=Path, multiple=True, help="Export to a .csv, .json or .svg file.")
@click.option("--histogram", metavar="ID", help="Export this rule's histogram, not the trace.")
@click.option("--write", type=Path, help="Save the student's passage: .mid, .musicxml or .json.")
@click.option(
    "--bars", type=click.IntRange(1, 64), default=8, show_default=True, help="Its length."
)
def learn(
    folder: Path | None,
    voices: int | None,
    device: str,
    as_json: bool,
    out: tuple[Path, ...],
    histogram: str | None,
    write: Path | None,
    bars: int,
    **chosen: Any,
) -> None:
    """Learn the rules of the scores in FOLDER, or of Bach's chorales.

    A file that cannot be read is named and skipped.
    """
    import music
    from lattice import explore, rules
    from lattice.arrays import device_named

    try:
        settings = rules.Settings(**{name: x for name, x in chosen.items() if x is not None})
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    _check_outputs(out, histogram, write)
    with blaming("--device"):
        device_named(device)

    with blaming(folder or rules.CHORALES):
        collection = read_collection(folder, voices)
        trace = rules.Trace.start(collection, settings)
        found = rules.learn(collection, settings, device=device)
        if not as_json:
            click.echo(_heading(collection))
        for rule in found:
            trace = trace.add(rule)
            if not as_json:
                click.echo(_lines(collection, len(trace.rules), rule))
    if as_json:
        click.echo(json.dumps(json.loads(explore.export_trace(collection, trace, "json"))))
    elif not trace.rules:
        click.echo("No rule was learned. Try a lower --tolerance or a higher --difficulty.")

    for path in out:
        with blaming(path):
            if histogram:
                data = explore.export_histogram(collection, settings, histogram, _ending(path))
            else:
                data = explore.export_trace(collection, trace, _ending(path))
            path.write_bytes(data)
    if write:
        with blaming(write):
            music.write(rules.Student.of(collection, trace).write(bars), write)


def _check_outputs(out: tuple[Path, ...], histogram: str | None, write: Path | None) -> None:
    """Before the long work, not after it."""
    from lattice import explore
    from music.formats.writing import ENDINGS

    if histogram and not out:
        raise click.UsageError("--histogram needs a file to export to, such as -o rule.svg.")
    if histogram:
        with blaming("--histogram"):
            explore.fewest_voices(histogram)
    for path in out:
        if _ending(path) not in explore.FORMATS:
            raise click.UsageError(f"{path}: an export's name must end in .csv, .json or .svg.")
    if write and write.suffix.lower() not in ENDINGS:
        raise click.UsageError(f"{write}: a passage's name must end in {', '.join(ENDINGS)}.")
    for path in filter(None, (*out, write)):
        if not path.parent.is_dir():
            raise click.UsageError(f"{path}: there is no folder called {path.parent}.")


def _ending(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def read_collection(folder: Path | None, voices: int | None) -> "Collection":
    from lattice import rules

    if folder is None:
        parts = _on_every_core(_chorale, rules.chorale_keys())
        return rules.collect(parts, rules.CHORALES, voices)
    found = list(_slices(folder))
    files = {part.pieces[0].key: name for name, part in found}
    read_again = lru_cache(maxsize=1)(partial(_file, folder))  # a book's tunes come together

    def reslice(key: str, count: int) -> "Collection":
        return next(part for part in read_again(files[key], count)[0] if part.pieces[0].key == key)

    collection = rules.collect((part for _, part in found), folder.resolve().name, voices, reslice)
    for key in collection.left_out:
        _warn(f"{key}: skipped, since it has fewer than {len(collection.voices)} pitched voices.")
    return collection


def _slices(folder: Path) -> Iterator[tuple[Path, "Collection"]]:
    """Every song in a folder and the folders inside it, with its file, in order of name."""
    from lattice.rules.collection import MOST_SLICES

    names = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    shown = [name for name in names if not any(step[0] == "." for step in name.parts)]
    total = 0
    outcomes = _on_every_core(partial(_file, folder), shown)
    for name, (parts, problem) in zip(shown, outcomes, strict=True):
        yield from ((name, part) for part in parts)
        if problem:
            _warn(problem)
        if (total := total + sum(map(len, parts))) > MOST_SLICES:
            raise ValueError(
                f"it has more than the {MOST_SLICES:,} chords allowed: choose fewer files"
            )
    if not total:
        raise ValueError("it has no scores with pitched notes in it")


def _chorale(key: str) -> "Collection":
    from lattice import rules

    return rules.slice_song(rules.chorale(key), key)


def _file(folder: Path, name: Path, voices: int | None = None) -> tuple[list["Collection"], str]:
    """A file's songs, and the problem that cut them short, if any."""
    import music
    from lattice.rules import slice_song

    parts = []
    try:
        with blaming(name), (folder / name).open("rb") as file:
            songs = music.read_all(file.read(music.formats.MAX_BYTES + 1), name.name)
            for number, song in enumerate(songs, 1):
                key = f"{name}{f' (tune {number})' * (number > 1)}"
                parts.append(slice_song(song, key, voices=voices))
    except click.ClickException as error:
        return parts, error.message
    return parts, ""


def _on_every_core(read: Callable[[Item], Read], items: Sequence[Item]) -> Iterator[Read]:
    """In order, with a progress bar on a terminal."""
    from concurrent.futures import ProcessPoolExecutor

    from tqdm import tqdm

    workers = max(min(os.cpu_count() or 1, len(items), MOST_READERS), 1)
    quiet = signal.SIGINT, signal.SIG_IGN  # Ctrl-C is for the command to report, once
    pool = ProcessPoolExecutor(workers, initializer=signal.signal, initargs=quiet)
    try:
        done = pool.map(read, items)
        yield from tqdm(done, "Reading", len(items), unit="file", leave=False, disable=None)
    finally:
        pool.shutdown(cancel_futures=True)


def _warn(text: str) -> None:
    from tqdm import tqdm

    tqdm.write(f"motet: {_plain(text)}", sys.stderr)


def _plain(text: str) -> str:
    """One line, which a file's name cannot break or recolour."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _heading(collection: "Collection") -> str:
    from lattice.names import voice_names
    from lattice.names.words import listing

    pieces, voices = len(collection.pieces), listing(voice_names(collection).values())
    unit = "chords" if len(collection.voices) > 1 else "notes"
    size = f"{pieces:,} piece{'s' * (pieces > 1)}, {len(collection):,} {unit}"
    return f"{_plain(collection.name)}: {size} ({voices}). {collection.caution}".strip()


def _lines(collection: "Collection", step: int, rule: "Rule") -> str:
    from lattice.names import describe

    said = describe(collection, rule.id)
    left = f"{rule.bits:.2f} a chord" if rule.kl is None else f"{rule.kl:.2f}"
    faint = "; faint, and may be chance" * rule.faint
    figures = f"{rule.id}: gap {rule.gap:.3f} bits, {left} left{faint}"
    text = (textwrap.indent(textwrap.fill(line, 92), " " * 5) for line in (said.sentence, figures))
    return "\n".join([f"\n{step:3}  {said.title}", *text])
