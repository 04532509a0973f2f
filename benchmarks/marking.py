"""How often the suggested marks agree with model-labelled answers, beside plain keyword matching.

    python benchmarks/marking.py [--only tuning] [--misses]

The answers were written and labelled before the marker was. A fixed seed holds half of them out.
The later answers were written once the marker was finished, in freer words, and the casual ones
without sight of its lexicon. Misses are listed only for the tuning half.
"""

import argparse
import csv
import random
import time
from pathlib import Path

from lattice.marking import READY, Rubric, ready_question, suggest
from lattice.rules import chorales

SEED = 2022


def read(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(Path(__file__).with_name(name).read_text("utf-8").splitlines()))


def answers() -> dict[str, list[dict[str, str]]]:
    rows = read("marking_answers.csv")
    held = set(random.Random(SEED).sample(range(len(rows)), len(rows) // 2))
    return {
        "tuning": [row for at, row in enumerate(rows) if at not in held],
        "held-out": [row for at, row in enumerate(rows) if at in held],
        "later": read("marking_later_answers.csv"),
        "casual": read("marking_casual_answers.csv"),
    }


def plain_matching(rubric: Rubric, answer: str) -> int:
    """An idea is earned if the answer has all the longer words of a keyword, or of one side of
    its "or"."""
    text = answer.casefold()
    return sum(
        any(
            words and all(word.removesuffix("s") in text for word in words)
            for keyword in idea.keywords
            for choice in keyword.casefold().split(" or ")
            for words in [[word for word in choice.split() if len(word) > 3]]
        )
        for idea in rubric.ideas
    )


def report(name: str, rows: list[dict[str, str]], rubrics: dict[str, Rubric], misses: bool) -> None:
    start = time.process_time()
    found = [suggest(rubrics[row["question"]], row["answer"]) for row in rows]
    each = (time.process_time() - start) / len(rows)
    exact = over = ideas = plain = caught = wrongly = 0
    for row, suggestion in zip(rows, found, strict=True):
        earned = "".join("ab"[match.idea] for match in suggestion.matches)
        flagged = any(doubt.flag == "backwards" for doubt in suggestion.doubts)
        backwards = row["kind"] == "backwards"
        exact += len(earned) == len(row["earns"])
        over += len(earned) > len(row["earns"])
        ideas += earned == row["earns"]
        plain += plain_matching(rubrics[row["question"]], row["answer"]) == len(row["earns"])
        caught += flagged and backwards
        wrongly += flagged and not backwards
        if misses and (earned != row["earns"] or flagged != backwards):
            flags = [doubt.flag for doubt in suggestion.doubts]
            print(f"  {row['question']}: {earned or '-'} for {row['earns'] or '-'}", flags)
            print(f"    {row['answer']}")
    total, reversed_ = len(rows), sum(row["kind"] == "backwards" for row in rows)
    print(f"{name}: {total} answers, {each * 1000:.1f} ms each")
    print(f"  same mark        {exact / total:.1%}, against {plain / total:.1%} by plain matching")
    print(f"  other marks      {over} too high, {total - exact - over} too low")
    print(f"  same ideas       {ideas / total:.1%}")
    print(f"  read backwards   {caught} of {reversed_} flagged, and {wrongly} others")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=list(answers()))
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    bach = chorales()
    rubrics = {name: ready_question(bach, name).rubric for name in READY}
    for name, rows in answers().items():
        if options.only in (None, name):
            report(name, rows, rubrics, options.misses and name == "tuning")


if __name__ == "__main__":
    main()
