"""QR codes for a console."""

from itertools import zip_longest

import click
import segno

BLOCKS = "█▀▄ "  # light on a dark ground, by whether the upper and the lower square are dark


def drawn(link: str, encoding: str) -> list[str]:
    """A QR code as lines of text. They set their own colours, since a terminal may be light."""
    rows = [list(row) for row in segno.make_qr(link).matrix_iter(border=2)]
    if BLOCKS.encode(encoding, "ignore").decode(encoding) != BLOCKS:
        squares = click.style("##", "bright_white", "bright_white"), click.style("  ", bg="black")
        return ["".join(squares[dark] for dark in row) for row in rows]
    lines = (
        "".join(BLOCKS[2 * upper + lower] for upper, lower in zip(above, below, strict=True))
        for above, below in zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    )
    return [click.style(line, "bright_white", "black") for line in lines]
