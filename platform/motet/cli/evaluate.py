from pathlib import Path

import click

from motet.cli.sources import blaming


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "-o",
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="evaluation",
    show_default=True,
    help="The folder for the tables, plots and JSON.",
)
@click.option("--pairs", type=click.IntRange(2), help="Passages from each set.  [default: 60]")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
def evaluate(folder: Path, out: Path, pairs: int | None, seed: int) -> None:
    """Repeat the information-flow paper's experiments on a folder of scores.

    Both estimators and a consonance count are tried on true against mismatched pairs, on
    track-order bias and on self-enhancement bias. With an index.csv, only the dev split is read.
    """
    from scoring import evaluation

    with blaming(out):
        out.mkdir(parents=True, exist_ok=True)  # now, rather than fail after minutes of work
    with blaming(folder):
        results = evaluation.evaluate(folder, pairs or evaluation.PAIRS, seed)
    with blaming(out):
        page = evaluation.write(results, out)
    click.echo(page)
    click.echo(f"Wrote results.md, results.json and the plots to {out}.")
