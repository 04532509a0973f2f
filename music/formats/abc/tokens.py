"""What a line of ABC music is made of."""

import re
from collections.abc import Iterator

# An accidental, a letter, its octave, its length and a tie.
NOTE = r"(\^\^|__|[\^_]\d?/\d?|[\^=_])?([A-Ga-g])([,']*)([\d/]*)(-?)"
OLD_CHORD = re.compile(r"[\^=_A-Ga-g,'\d/ ]+")  # +CEG+ was once how to write [CEG]

TOKEN = re.compile(
    rf"""
      (?P<note>{NOTE})
    | "(?P<words>[^"]{{0,1000}})"
    | \[(?P<field>[A-Za-z]:[^\]]{{0,200}})\]
    # A lone ! once ended a line, so what lies between two is a decoration only if it is no music.
    | !(?P<mark>[^!\s|\[\]:]{{1,30}}|(?=[^!]{{0,30}}[i-t])[^!|"]{{1,40}})!
    | \+(?P<old_mark>[^+|]{{1,30}})\+
    | (?P<short_mark>[HLMPT~])
    | \{{(?P<graces>[^{{}}|]{{0,200}})\}}
    | (?P<bar>(:*\[?\||::)[|:\]]*)(?:\d[\d,-]*)? | \[(?P<ending>\d[\d,-]*) | \[\] | y[\d/]*
    | \[(?P<chord>[^\[\]|]{{1,200}})\](?P<chord_length>[\d/]*)
    | [zx](?P<rest>[\d/]*)
    | [ZX](?P<bars>\d*)
    | \((?P<tuplet>[1-9]\d?(:\d{{0,2}}){{0,2}})
    | (?P<dot>>{{1,3}}|<{{1,3}})
    | (?P<tie>-)
    | (?P<overlay>\(&|&\)?)
    | (?P<stray>[\^=_\#,'/\d"\[{{}}♯♭])
    """,
    re.VERBOSE,
)
ASIDES = re.compile(r'"[^"]{0,1000}"|![^!]{0,40}!|\+[^+]{0,30}\+|\[[A-Za-z]:[^\]]{0,200}\]')

# As word processors and web pages leave them.
TYPESET = str.maketrans("“”„‘’–—¦", '"""\'\'--|')


def tokens(line: str) -> Iterator[re.Match[str]]:
    return TOKEN.finditer(line.translate(TYPESET))


def is_prose(line: str) -> bool:
    """Whether it is words, such as "Play it twice", whose letters A to G would pass for notes."""
    if "|" in line:
        return False
    plain = ASIDES.sub("", line.translate(TYPESET))
    foreign = sum(map(plain.count, "hilmnoprst"))
    return foreign >= 2 and 3 * foreign >= sum(map(plain.count, "ABCDEFGabcdefg"))
