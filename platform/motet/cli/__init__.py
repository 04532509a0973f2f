"""The `motet` command. Each command imports what it needs when it runs, so that all start fast."""

import sys

import click

from motet.cli import (
    accompany,
    backup,
    compose,
    evaluate,
    files,
    flow,
    learn,
    mix,
    rank,
    site,
    worker,
)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="motet")
def motet() -> None:
    """Take songs apart, recompose them, and score how well the parts talk to each other."""


for command in (
    site.serve,
    site.manage,
    worker.worker,
    backup.backup,
    backup.restore,
    files.inspect,
    files.convert,
    mix.mix,
    flow.score,
    rank.rank,
    learn.learn,
    compose.compose,
    accompany.accompany,
    flow.train,
    evaluate.evaluate,
):
    motet.add_command(command)


def main() -> None:
    """Run a command. Whatever the person can put right is one plain line and a non-zero exit."""
    try:
        sys.exit(motet.main(standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.ClickException as error:
        click.echo(f"motet: {' '.join(error.format_message().split())}", err=True)
        sys.exit(error.exit_code)
    except click.Abort:
        sys.exit(130)
