import json
from pathlib import Path

import click

from motet.cli.sources import blaming, open_passage, timing_option


@click.command()
@click.argument("melody")
@click.option("--count", type=click.IntRange(1, 12), default=3, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0, help="Another gives other proposals.")
@click.option(
    "--style",
    "styles",
    metavar="SOURCE",
    multiple=True,
    help="A song whose way of accompanying to borrow. By default, any starter piece.",
)
@click.option("--four-part", is_flag=True, help="Set it for a choir, by the rules of Bach's hymns.")
@click.option("--voice", type=click.Choice(list("SATB")), help="The choir's voice for the melody.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("-o", "--out", type=Path, help="A name such as take.mid, for take-1.mid and so on.")
@timing_option
def accompany(
    melody: str,
    count: int,
    seed: int,
    styles: tuple[str, ...],
    four_part: bool,
    voice: str | None,
    as_json: bool,
    out: Path | None,
) -> None:
    """Propose chords and accompaniments for the lead of a song.

    MELODY and SOURCE are files or starter pieces, with optional bars: song.mid:9-16 or k545:1-4.
    """
    import music
    from composer.accompaniment import Accompanist, four_parts
    from composer.sketches import Catalogue
    from music.starters import STARTERS

    if styles and (four_part or voice):
        raise click.UsageError("A four-part setting takes no --style.")
    song = open_passage(melody)
    names = styles or [name for name in STARTERS if name != melody.partition(":")[0]]
    with blaming(melody):
        if four_part or voice:
            proposals = four_parts(song, count=count, voice=voice, seed=seed)
        else:
            catalogue = Catalogue.of({str(at): open_passage(each) for at, each in enumerate(names)})
            proposals = Accompanist(song, catalogue).proposals(count, seed)
    if not proposals:
        raise click.ClickException("No --style has an accompaniment to borrow.")

    rows = []
    for number, proposal in enumerate(proposals, 1):
        file = out and out.parent / f"{out.stem}-{number}{out.suffix}"
        if file:
            with blaming(file):
                music.write(proposal.song, file)
        style, flow = proposal.style and names[int(proposal.style.song)], proposal.flow
        chords = [chord.symbol(proposal.key) for chord in proposal.song.chords]
        total = None if flow.reason else round(flow.total, 3)
        rows.append({"style": style, "flow": total, "chords": chords, "file": file and str(file)})
        if not as_json:
            name = f"Like {style}" if style else "Four parts"
            score = "too little to judge" if flow.reason else f"flow {flow.total:.2f}"
            click.echo(f"{number}. {name}, {score}{f', in {file}' if file else ''}")
            click.echo(f"   {' '.join(chords)}")
    if as_json:
        click.echo(json.dumps({"key": str(proposals[0].key), "proposals": rows}))
