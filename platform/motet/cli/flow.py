import json
from dataclasses import asdict
from pathlib import Path

import click

from motet.cli.sources import blaming, open_passage


@click.command()
@click.argument("a")
@click.argument("b", required=False)
@click.option("--parts", type=int, nargs=2, help="Two parts of A, counted from 1.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def score(a: str, b: str | None, parts: tuple[int, int] | None, as_json: bool) -> None:
    """Measure the information flow between two songs, or between one's lead and the rest.

    A and B are files or starter pieces, with optional bars: song.mid:9-16.
    """
    import composer
    import music
    import scoring

    if b and parts:
        raise click.UsageError("--parts picks from one song, so leave out the second.")
    song = open_passage(a)
    if parts and not all(1 <= part <= len(song.parts) for part in parts):
        raise click.UsageError(f"{a} has parts 1 to {len(song.parts)}.")
    with blaming("the flow model"):
        if b:
            names, flow = (a, b), scoring.flow(song, open_passage(b))
        elif parts:
            one, other = (song.only(part - 1) for part in parts)
            names, flow = (one.parts[0].name, other.parts[0].name), scoring.flow(one, other)
        else:
            names = "the lead", "the rest"
            flow = composer.lead_flow(song, music.analyse(song).lead)
    standing = scoring.standing(flow.total)
    if as_json:
        click.echo(json.dumps(asdict(flow) | asdict(standing)))
    elif flow.reason:
        click.echo(f"{standing.words}. {flow.reason}")
    else:
        click.echo(
            f"Flow score {flow.total:.2f}: {standing.words.lower()}. It beats "
            f"{standing.above_true:.0%} of real pairs and "
            f"{standing.above_mismatched:.0%} of mismatched ones.\n"
            f"{names[0]} → {names[1]}: {flow.a_to_b:.2f} bits a beat\n"
            f"{names[1]} → {names[0]}: {flow.b_to_a:.2f} bits a beat\n"
            f"By bar: {' '.join(f'{value:.2f}' for value in flow.bars)}"
        )


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("-o", "--out", type=Path, default="flow.safetensors", show_default=True)
@click.option("--steps", type=click.IntRange(1), help="Fewer steps are quicker and worse.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("--device", type=click.Choice(["cpu", "cuda"]), default="cpu", show_default=True)
def train(folder: Path, out: Path, steps: int | None, seed: int, device: str) -> None:
    """Train the flow model on a folder of scores. Set MOTET_WEIGHTS to use the result."""
    from scoring import training

    with blaming(folder):
        training.train(folder, out, steps or training.STEPS, seed, device)
    click.echo(f"Wrote {out}. To score with it, set MOTET_WEIGHTS={out.resolve()}")
