"""Ready assignments, after the study of human interpretability in Yu, Varshney, Taube and Evans,
"(Re)discovering Laws of Music Theory Using Information Lattice Learning" (2022).

The study does not list its rules or keywords, so those in questions.toml are Motet's own.
"""

import tomllib
from dataclasses import dataclass
from importlib.resources import files
from typing import Literal

Labels = Literal["names", "numbers"]  # what is written under a chart's bars

_TABLES = tomllib.loads((files(__package__) / "templates.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Template:
    title: str
    blurb: str
    instructions: str
    labels: Labels
    pass_mark: float
    questions: list[str]  # the names of ready questions


@dataclass(frozen=True)
class PrimerEntry:
    term: str
    meaning: str
    formula: str
    example: str


TEMPLATES = {name: Template(**table) for name, table in _TABLES["templates"].items()}
PRIMER = [PrimerEntry(**table) for table in _TABLES["primer"]]
PROMPTS: dict[str, dict[str, str]] = _TABLES["prompts"]  # plainer ones go with named bars
