import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from motet.cli.sources import blaming, open_passage

if TYPE_CHECKING:
    from music import Song


@click.command()
@click.argument("files", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print every note, one JSON line per file.")
def inspect(files: tuple[str, ...], as_json: bool) -> None:
    """Show what Motet reads in each file."""
    import music

    failed = False
    for file in files:
        try:
            song = music.read(file)
        except music.ReadError as error:
            failed = True
            if as_json:
                click.echo(json.dumps({"file": file, "error": str(error)}))
            else:
                click.echo(f"motet: {file}: {error}", err=True)
        else:
            click.echo(_as_json(file, song) if as_json else f"{file}: {_summary(song)}")
    click.get_current_context().exit(int(failed))


@click.command()
@click.argument("source", metavar="IN")
@click.argument("out", type=Path)
@click.option("--soundfont", type=Path, help="An SF2 file to play a WAV on.")
def convert(source: str, out: Path, soundfont: Path | None) -> None:
    """Write a song as MIDI, MusicXML, MusPy JSON or WAV, by OUT's ending."""
    import music

    song = open_passage(source)
    with blaming(out):
        music.write(song, out, soundfont)


def _as_json(file: str, song: "Song") -> str:
    from music import QUARTER

    parts = []
    for part in song.parts:
        columns = part.notes.onset / QUARTER, part.notes.duration / QUARTER, part.notes.pitch
        notes = list(zip(*(column.tolist() for column in columns), strict=True))
        parts.append({"name": part.name, "drums": part.drums, "notes": notes})
    return json.dumps({"file": file, "parts": parts, "remarks": song.remarks})


def _summary(song: "Song") -> str:
    import music

    analysis = music.analyse(song)
    key = f", {analysis.key}" if len(song.pitched) else ""
    parts = ", ".join(
        f"{part.name or f'Part {index + 1}'} "
        f"({'lead, ' * (index == analysis.lead)}{len(part.notes)} notes)"
        for index, part in enumerate(song.parts)
    )
    summary = f"{song.bars[-1].number} bars of {song.main_metre}{key}; {parts}"
    return " ".join([f"{summary}.", *song.remarks]) if song.remarks else summary
