from functools import cache
from pathlib import Path
from typing import Any

import click

from motet.cli.sources import blaming, open_song, split_bars


@click.command()
@click.option("--melody", metavar="SOURCE", help="The tune's pitches, key and length.")
@click.option("--rhythm", metavar="SOURCE", help="When the tune's notes fall, and the metre.")
@click.option("--harmony", metavar="SOURCE", help="The chords.")
@click.option("--bass", metavar="SOURCE", help="The lowest note under each chord.")
@click.option("--texture", metavar="SOURCE", help="The accompaniment's pattern and instruments.")
@click.option(
    "--first",
    type=click.Choice(["melody", "rhythm"]),
    default="melody",
    show_default=True,
    help="Which is kept whole where the two conflict.",
)
@click.option("--tempo", type=click.IntRange(30, 300), help="Quarter notes a minute.")
@click.option("-o", "--out", type=Path, required=True, help="A .mid, .musicxml or .json file.")
def mix(out: Path, first: Any, tempo: int | None, **sources: str | None) -> None:
    """Recompose fragments of different songs into one.

    A SOURCE is a file or a starter piece, with optional bars: song.mid:9-16 or k545:1-4.
    """
    import composer
    import music
    from lattice.fragments import Fragments, decompose

    @cache
    def analysed(name: str) -> tuple[music.Song, music.Analysis]:
        song = open_song(name)
        return song, music.analyse(song)

    @cache
    def fragments_of(source: composer.Source) -> Fragments:
        with blaming(source.song):
            return decompose(*analysed(source.song), bars=source.bars)

    slots: dict[composer.Kind, composer.Source] = {}
    for kind in composer.KINDS:
        if text := sources[kind]:
            name, bars = split_bars(text)
            slots[kind] = composer.Source(song=name, bars=bars)
            if getattr(fragments_of(slots[kind]), kind) is None:
                click.echo(f"{text} has no {kind}, so that slot is empty.", err=True)
    if not slots:
        raise click.UsageError("Name at least one fragment, such as --melody happy-birthday.")
    section = composer.Section(slots=slots, first=first)
    made = composer.render(composer.Arrangement(sections=(section,), tempo=tempo), fragments_of)
    if not made.song.parts:
        raise click.ClickException("Those fragments hold no notes, so there is nothing to write.")
    with blaming(out):
        music.write(made.song, out)
    click.echo(f"Wrote {out}: {made.song.bars[-1].number} bars in {made.key}.")
    for concession in made.concessions:
        click.echo(f"  bar {concession.bar}: {concession.text}")
