import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from motet.cli.sources import blaming, open_passage, timing_option

if TYPE_CHECKING:
    from music import Song

estimator_option = click.option(
    "--estimator",
    type=click.Choice(["default", "paper"]),
    default="default",
    show_default=True,
    help="Motet's own score, or Algorithm 1 of Gokul, Francis and Dubnov (2024).",
)


class Side(NamedTuple):
    name: str
    song: "Song"


@click.command()
@click.argument("a")
@click.argument("b", required=False)
@click.option("--parts", type=int, nargs=2, help="Two parts of A, counted from 1.")
@estimator_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@timing_option
def score(
    a: str, b: str | None, parts: tuple[int, int] | None, estimator: str, as_json: bool
) -> None:
    """Measure the information flow between two songs, or between one's lead and the rest.

    A and B are files or starter pieces, with optional bars: song.mid:9-16.
    """
    sides = _sides(a, b, parts)
    with blaming(f"the {estimator} estimator"):
        result, words = (_by_paper if estimator == "paper" else _by_default)(*sides)
    click.echo(json.dumps(result) if as_json else words)


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@estimator_option
@click.option("-o", "--out", type=Path, help="[default: flow.safetensors or paper.safetensors]")
@click.option("--steps", type=click.IntRange(1), help="Fewer steps are quicker and worse.")
@click.option("--seed", type=click.IntRange(0, 2**32), default=0, show_default=True)
@click.option("--device", type=click.Choice(["cpu", "cuda"]), default="cpu", show_default=True)
def train(
    folder: Path, estimator: str, out: Path | None, steps: int | None, seed: int, device: str
) -> None:
    """Train an estimator's model on a folder of scores.

    If it is stopped, the same command carries on from where it was.
    """
    with blaming(folder):
        if estimator == "paper":
            from scoring.paper import training as transformer

            out, variable = out or Path("paper.safetensors"), "MOTET_PAPER_WEIGHTS"
            transformer.train(folder, out, steps or transformer.STEPS, seed, device)
        else:
            from scoring import training

            out, variable = out or Path("flow.safetensors"), "MOTET_WEIGHTS"
            training.train(folder, out, steps or training.STEPS, seed, device)
    click.echo(f"Wrote {out}. To score with it, set {variable}={out.resolve()}")


def _sides(a: str, b: str | None, parts: tuple[int, int] | None) -> tuple[Side, Side]:
    from composer.pairing import backing_of, melody_of
    from music.analysis.lead import find_tune

    if b and parts:
        raise click.UsageError("--parts picks from one song, so leave out the second.")
    song = open_passage(a)
    if b:
        return Side(a, song), Side(b, open_passage(b))
    if parts:
        if not all(1 <= part <= len(song.parts) for part in parts):
            raise click.UsageError(f"{a} has parts 1 to {len(song.parts)}.")
        one, other = (Side(song.parts[part - 1].name, song.only(part - 1)) for part in parts)
        return one, other
    lead, turns = find_tune(song)
    if lead is None:
        return Side("the lead", song), Side("the rest", song)  # drums alone, which the score says
    tune, rest = melody_of(song, lead, turns), backing_of(song, lead, turns)
    return Side("the lead", tune), Side("the rest", rest)


def _by_default(a: Side, b: Side) -> tuple[dict[str, object], str]:
    import scoring

    flow = scoring.flow(a.song, b.song)
    standing = scoring.standing(flow.total)
    result = asdict(flow) | asdict(standing)
    if flow.reason:
        return result, f"{standing.words}. {flow.reason}"
    return result, (
        f"Flow score {flow.total:.2f}: {standing.words.lower()}. It beats "
        f"{standing.above_true:.0%} of real pairs and "
        f"{standing.above_mismatched:.0%} of mismatched ones.\n"
        f"{a.name} → {b.name}: {flow.a_to_b:.2f} bits a beat\n"
        f"{b.name} → {a.name}: {flow.b_to_a:.2f} bits a beat\n"
        f"By bar: {' '.join(f'{value:.2f}' for value in flow.bars)}"
    )


def _by_paper(a: Side, b: Side) -> tuple[dict[str, object], str]:
    from scoring import paper

    estimate, fields = paper.estimate(a.song, b.song), paper.fields(a.song, b.song)
    columns = estimate.entropy_a, estimate.entropy_b, estimate.entropy_merged, estimate.flow
    lines = [
        f"Total information flow {estimate.total:.2f} bits an event, with X as {a.name} and Y as "
        f"{b.name}. Unrelated parts score above zero too.",
        f"{'':10}{'H(X)':>7}{'H(Y)':>7}{'H(XY)':>7}{'flow':>7}",
        *(
            f"{field:10}" + "".join(f"{column[field]:z7.2f}" for column in columns)
            for field in estimate.flow
        ),
    ]
    saved = asdict(fields) if fields else None
    if saved:
        listing = ", ".join(f"{field} {bits:z.2f}" for field, bits in saved.items())
        lines.append(f"Bits a beat saved by hearing each other: {listing}")
    return asdict(estimate) | {"fields": saved}, "\n".join(lines)
