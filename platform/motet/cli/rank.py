import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from motet.cli.sources import blaming, in_time, open_passage, open_song, split_bars, timing_option

if TYPE_CHECKING:
    from motet.rankings.results import Score
    from music import Key, Song


@click.command()
@click.argument("melody")
@click.argument("candidates", nargs=-1, metavar="CANDIDATE...")
@click.option("--part", type=int, help="MELODY's part to rank for, from 1. Default: its lead.")
@click.option(
    "--chords",
    type=(str, str),
    multiple=True,
    metavar="CHORDS SOURCE",
    help='One more candidate: chords such as "C | Am | F G" in the texture of SOURCE.',
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@timing_option
def rank(
    melody: str,
    candidates: tuple[str, ...],
    part: int | None,
    chords: tuple[tuple[str, str], ...],
    as_json: bool,
) -> None:
    """Rank accompaniments for a melody, best first.

    Each is a file or a starter piece, and a candidate may be a zip of files. Bars after MELODY, as
    in tune.mid:9-16, are those over which all are compared.
    """
    import music
    from composer.pairing import melody_of, pitched_parts
    from motet.rankings import results

    if not candidates and not chords:
        raise click.UsageError("Name at least one candidate after the melody.")
    name, bars = split_bars(melody)
    song = open_song(name)
    analysis = music.analyse(song)
    index = analysis.lead if part is None else part - 1
    if index is None or index not in pitched_parts(song):
        raise click.ClickException(f"{name}: a melody needs a part with pitched notes.")
    tune = melody_of(song, index, analysis.turns_for(index))
    bars = bars or (min(1, tune.bars[-1].number), tune.bars[-1].number)
    with blaming(name):
        tune.span(*bars)

    entries = [entry for source in candidates for entry in _open(source)]
    entries += [_typed(tune, analysis.key, text, source, bars[0]) for text, source in chords]
    read = [(name, song) for name, song in entries if not isinstance(song, str)]
    failed = [(name, problem) for name, problem in entries if isinstance(problem, str)]
    with blaming("the flow model"):
        assessed = results.assess(tune, [song for _, song in read], bars)
    scores = results.in_order(enumerate(assessed), analysis.key)
    if as_json:
        rows = [
            {"name": read[i][0], "total": score.flow.total, **score.model_dump(mode="json")}
            for i, score in scores
        ]
        click.echo(json.dumps(rows + [{"name": name, "error": why} for name, why in failed]))
    else:
        for i, score in scores:
            click.echo("\n".join(_lines(read[i][0], score)))
        for name, problem in failed:
            click.echo(f"motet: {name}: {problem}", err=True)
    click.get_current_context().exit(int(bool(failed)))


def _open(source: str) -> Iterator[tuple[str, "Song | str"]]:
    """Each candidate in a source, with its song or the reason why it has none."""
    import music
    from motet.library.bundles import read_one, unbundle
    from motet.rankings.results import MOST_CANDIDATES

    path = Path(source)
    try:
        with blaming(source):
            small = path.is_file() and path.stat().st_size <= music.formats.MAX_BYTES
            files = unbundle(source, path.read_bytes(), MOST_CANDIDATES) if small else []
        if not files:
            yield source, open_passage(source)
    except click.ClickException as error:
        yield source, error.message.partition(": ")[2]
        return
    for file in files:
        try:
            yield file.name, file.problem or in_time(file.name, read_one(file.data, file.name))
        except (music.ReadError, ValueError) as error:
            yield file.name, str(error)


def _typed(tune: "Song", key: "Key", text: str, source: str, first_bar: int) -> tuple[str, "Song"]:
    from composer.progressions import accompany, parse_progression
    from lattice.fragments import decompose

    name, bars = split_bars(source)
    donor = open_song(name)
    with blaming("--chords"):
        if (texture := decompose(donor, bars=bars).texture) is None:
            raise ValueError(f"{source} has no texture.")
        song = accompany(tune, parse_progression(text, key), texture, first_bar)
    return f"{text}, played like {source}", song


def _lines(name: str, score: "Score") -> Iterator[str]:
    flow = score.flow
    if flow.reason:
        yield f"  -  {name}: {flow.words.lower()}. {flow.reason}"
    else:
        yield (
            f"{score.place:3}  {name}: {flow.total:.2f} ({score.low:.2f} to {score.high:.2f}), "
            f"{flow.bits_per_beat:.2f} bits a beat, {flow.words.lower()}"
            + "; too close to call against the next"
            * score.close_to_next
        )
    for correction in score.noticed:
        yield f"     {correction.words}"
