from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from motet.cli.learn import read_collection
from motet.cli.sources import blaming, open_song, split_bars, style_folder, timing_option

if TYPE_CHECKING:
    from lattice.fragments import Fragments, Style

STYLE_RULES = 12  # of each scope: enough to hear, and quick to learn


@click.command()
@click.option("--melody", metavar="SOURCE", help="The tune's pitches, key and length.")
@click.option("--contour", metavar="SOURCE", help="Where the tune goes up and down.")
@click.option("--rhythm", metavar="SOURCE", help="When the tune's notes fall, and the metre.")
@click.option("--harmony", metavar="SOURCE", help="The chords.")
@click.option("--bass", metavar="SOURCE", help="The lowest note under each chord.")
@click.option("--texture", metavar="SOURCE", help="The accompaniment's pattern and instruments.")
@click.option("--drums", metavar="SOURCE", help="The beat and its fills.")
@click.option("--dynamics", metavar="SOURCE", help="How loud each bar and note is.")
@click.option("--form", metavar="SOURCE", help="The order and lengths of the sections.")
@click.option(
    "--priority",
    metavar="KINDS",
    default="",
    help="Which fragments win a conflict, first to last.  "
    "[default: contour,melody,rhythm,harmony,bass]",
)
@click.option("--key", metavar="KEY", help="Such as D, Bb, F#m or 'A minor'.")
@click.option("--metre", metavar="METRE", help="Such as 3/4.")
@click.option("--bars", type=int, help="The length. The music loops or is cut to fit.")
@click.option("--tempo", type=click.IntRange(30, 300), help="Quarter notes a minute.")
@click.option("--ending/--no-ending", default=True, help="Come to rest, or run on as a loop does.")
@click.option(
    "--style",
    metavar="FOLDER",
    help="Scores whose rules steer new notes and voicing, or 'chorales' for Bach's.",
)
@click.option("-o", "--out", type=Path, required=True, help="A .mid, .musicxml or .json file.")
@timing_option
def mix(out: Path, priority: str, tempo: int | None, style: str | None, **options: Any) -> None:
    """Recompose fragments of different songs into one.

    A SOURCE is a file or a starter piece, with optional bars: song.mid:9-16 or k545:1-4.
    """
    import music
    from composer.art.spelling import parse_key, parse_metre
    from lattice.fragments import KINDS, ranked, recompose

    words: Any = priority.lower().replace(",", " ").split()
    with blaming("--priority"):
        ranking = ranked(words)
    if key := options.pop("key"):
        with blaming("--key"):
            options["key"] = parse_key(key)
    if metre := options.pop("metre"):
        with blaming("--metre"):
            time = parse_metre(metre)
        options["metre"] = time.numerator, time.denominator
    sources = {kind: source for kind in KINDS if (source := options.pop(kind))}
    if not sources:
        raise click.UsageError("Name at least one fragment, such as --melody happy-birthday.")
    opened = cache(_fragments)
    slots = {kind: getattr(opened(source), kind) for kind, source in sources.items()}
    for kind in (kind for kind in slots if slots[kind] is None):
        click.echo(f"{sources[kind]} has no {kind}, so that slot is empty.", err=True)
    # A song that has no accompaniment, chosen as the texture, asks for none.
    plain = slots.get("texture", True) is not None
    learned = _learn(style) if style else None
    with blaming("--bars"):
        made = recompose(**slots, **options, priority=ranking, style=learned, plain=plain)
    if not made.song.parts:
        raise click.ClickException("Those fragments hold no notes, so there is nothing to write.")
    with blaming(out):
        music.write(
            replace(made.song, tempos=(music.Tempo(0, tempo),)) if tempo else made.song, out
        )
    click.echo(f"Wrote {out}: {made.bars} bar{'s' * (made.bars > 1)} in {made.key}.")
    for concession in made.concessions:
        click.echo(f"  bar {concession.bar}: {concession.text}")


def _fragments(source: str) -> "Fragments":
    from lattice.fragments import decompose

    name, bars = split_bars(source)
    song = open_song(name)
    with blaming(name):
        return decompose(song, bars=bars)


def _learn(name: str) -> "Style":
    from lattice.fragments import Style
    from lattice.rules import Rulebook, Settings, learn_trace

    with blaming(name):
        collection = read_collection(style_folder(name), None)
        traces = (learn_trace(collection, Settings(n=n, rules=STYLE_RULES)) for n in (1, 3))
        return Style.of(collection, *(Rulebook((trace,), finished=1) for trace in traces))
