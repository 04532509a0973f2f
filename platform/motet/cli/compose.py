import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from motet.cli.sources import blaming, open_passage, style_folder, timing_option

if TYPE_CHECKING:
    from composer.art import Composition, Settings
    from composer.art.components.rules import MelodicRules
    from music import Song


@click.command()
@click.option("--seed", metavar="NOTES", help='Notes to start from, such as "C4 E4:1/2 G4".')
@click.option("--song", metavar="SOURCE", help="Or a tune to learn: song.mid:9-16 or twinkle.")
@click.option("--notes", type=int, help="How many notes to write.")
@click.option("--bars", type=int, help="Or how many bars.  [default: 16]")
@click.option("--adventure", type=float, help="From 0, cautious, to 1.  [default: 0.5]")
@click.option("--take", type=int, help="Another number gives another tune.")
@click.option("--metre", metavar="3/4", help="Of a typed seed.  [default: 4/4]")
@click.option("--preset", default="tune", help="tune, paper, or figure-4 to figure-7.")
@click.option("--set", "changes", multiple=True, metavar="NAME=VALUE", help="Any other setting.")
@click.option("--style", metavar="FOLDER|chorales", help="Scores whose melodic rules to follow.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("-o", "--out", type=Path, help="A .mid, .musicxml or .json file.")
@timing_option
def compose(
    notes: int | None,
    bars: int | None,
    style: str | None,
    as_json: bool,
    out: Path | None,
    **given: Any,
) -> None:
    """Compose a melody from a few notes or from a song."""
    import music
    from composer import art

    if notes is not None and bars is not None:
        raise click.UsageError("Give --notes or --bars, but not both.")
    seed = _seed(given.pop("seed"), given.pop("song"), given.pop("metre"))
    settings = _settings(**given)
    extra = [_learn(style)] if style else []
    with blaming("--bars" if notes is None else "--notes"):
        made = art.compose(
            seed, settings, bars=16 if bars is None else bars, notes=notes, extra=extra
        )
    if out:
        with blaming(out):
            music.write(made.song, out)
    if as_json:
        click.echo(json.dumps(_described(made)))
    elif out:
        click.echo(f"Wrote {out}: {len(made.steps)} notes in {made.song.bars[-1].number} bars.")
    else:
        click.echo(art.spell(made.song))


def _seed(text: str | None, source: str | None, metre: str | None) -> "Song":
    from composer import art
    from composer.art.spelling import parse_metre

    if (text is None) == (source is None):
        raise click.UsageError('Give either --seed, as in --seed "C4 E4 G4", or --song.')
    if source is not None:
        if metre:
            raise click.UsageError("A song brings its own metre, so leave out --metre.")
        with blaming(source):
            return art.tune_of(open_passage(source))
    with blaming("--metre"):
        time = parse_metre(metre or "4/4")
    with blaming("--seed"):
        return art.typed(text or "", time)


def _settings(preset: str, changes: tuple[str, ...], **knobs: float | None) -> "Settings":
    from composer.art import PRESETS

    if preset not in PRESETS:
        raise click.UsageError(f"There is no preset {preset}. The presets: {', '.join(PRESETS)}.")
    wanted: dict[str, object] = {name: value for name, value in knobs.items() if value is not None}
    if "adventure" in wanted:
        wanted["creative_peak"] = None  # or a preset's own peak would leave the knob idle
    for change in changes:
        name, _, value = (word.strip() for word in change.partition("="))
        wanted[name.replace("-", "_")] = value.split(",") if name == "components" else value
    try:
        return PRESETS[preset].settings.but(**wanted)
    except ValueError as error:
        raise click.ClickException(str(error)) from None


def _learn(name: str) -> "MelodicRules":
    from composer.art.components.rules import MelodicRules
    from lattice import rules
    from motet.cli.learn import read_collection

    with blaming(name):
        lines = read_collection(style_folder(name), voices=1)
        return MelodicRules.of(lines, rules.learn_trace(lines, rules.Settings(n=3, rules=8)).rules)


def _described(made: "Composition") -> dict[str, object]:
    from music import QUARTER

    notes = [
        {
            "pitch": step.pitch,
            "onset": step.slot.onset / QUARTER,
            "duration": step.slot.duration / QUARTER,
            "nominated_by": step.winner.component,
            "nominees": {nominee.component: nominee.pitch for nominee in step.nominees},
        }
        for step in made.steps
    ]
    return {"notes": notes}
