"""Questions on rules' histograms, their rubrics, and the marks that those suggest.

    question = ask(chorales(), "SB.diff.mod12")
    suggest(question.rubric, "Mostly consonant, with hardly any 2nds").points

docs/assignments.md describes the method.
"""

from lattice.marking.charts import Cell, QuestionChart
from lattice.marking.marker import Doubt, Flag, Match, Suggestion, suggest
from lattice.marking.questions import READY, Question, ask, ready_question
from lattice.marking.rubric import Idea, Rubric, read_keyword
from lattice.marking.templates import PRIMER, PROMPTS, TEMPLATES, Labels, PrimerEntry, Template

__all__ = [
    "PRIMER",
    "PROMPTS",
    "READY",
    "TEMPLATES",
    "Cell",
    "Doubt",
    "Flag",
    "Idea",
    "Labels",
    "Match",
    "PrimerEntry",
    "Question",
    "QuestionChart",
    "Rubric",
    "Suggestion",
    "Template",
    "ask",
    "read_keyword",
    "ready_question",
    "suggest",
]
