"""What is named on the command line: a file or starter piece with its bars, or a style."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from music import Song

TIMING = "motet.timing"


def _keep_timing(context: click.Context, _: click.Parameter, text: str) -> None:
    from music import Timing

    with blaming("--timing"):
        context.meta[TIMING] = Timing.parse(text)


timing_option = click.option(
    "--timing",
    metavar="WORDS",
    default="auto",
    expose_value=False,
    callback=_keep_timing,
    help="Files that were played in are put on their beat. 'stored' leaves them alone. Steer it "
    "with half, double, a metre or +1 for later bar lines, as in 'half,3/4'.",
)


@contextmanager
def blaming(name: object) -> Iterator[None]:
    """Report a problem with the input as one line that names it."""
    from music import ReadError, WriteError

    try:
        yield
    except (ReadError, WriteError, ValueError) as error:
        raise click.ClickException(f"{name}: {error}") from None
    except BrokenPipeError:
        raise  # the reader has seen enough, and click ends quietly
    except OSError as error:
        raise click.ClickException(f"{name}: {error.strerror or error}") from None


def split_bars(source: str) -> tuple[str, tuple[int, int] | None]:
    """Part "song.mid:9-16" into its name and bars. A file that has that very name wins."""
    match = re.fullmatch(r"(.+):(\d{1,6})(?:[-–](\d{1,6}))?", source)
    if match is None or Path(source).exists():
        return source, None
    return match[1], (int(match[2]), int(match[3] or match[2]))


def open_song(name: str) -> "Song":
    import music
    from music.starters import STARTERS

    with blaming(name):
        if name in STARTERS and not Path(name).is_file():
            return STARTERS[name].load()
        if re.fullmatch(r"[\w-]+", name) and not Path(name).exists():
            raise ValueError(f"no such file or starter piece. The starters: {', '.join(STARTERS)}")
        return in_time(name, music.read(name))


def in_time(name: str, song: "Song") -> "Song":
    """The song on its beat, for a command that has `timing_option`. It says what it changed."""
    from music import retime

    context = click.get_current_context()
    if TIMING not in context.meta:
        return song
    result = retime(song, context.meta[TIMING])
    told = context.meta.setdefault(f"{TIMING}.told", set())
    if result.words and name not in told:
        told.add(name)
        click.echo(f"{name}: {result.words} To change that, see --timing.", err=True)
    return result.song


def open_passage(source: str) -> "Song":
    name, bars = split_bars(source)
    song = open_song(name)
    with blaming(name):
        return song.excerpt(*bars) if bars else song


def style_folder(name: str) -> Path | None:
    """None stands for Bach's chorales."""
    if Path(name).is_dir():
        return Path(name)
    if name != "chorales":
        raise ValueError("a style is a folder of scores, or 'chorales'")
    return None
