"""Print the curriculum's table: `python -m lattice.curriculum`."""

import argparse
import json
from dataclasses import asdict
from functools import cache

from lattice.curriculum import TEACHERS, TOPICS, Finding, examine, gather, tally
from lattice.curriculum.chance import scrambled
from lattice.rules import learn, split

HEADING = (
    f"{'':>2}  {'Topic':<41}{'Observed':>9}{'Expected':>10}{'Lift':>7}  99.9% interval  Verdict"
)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m lattice.curriculum", description="Test the topics.")
    parser.add_argument("topics", nargs="*", type=int, help="their numbers (default: all)")
    parser.add_argument("--json", action="store_true", help="print every finding in full")
    parser.add_argument("--no-discovery", action="store_true", help="confirm only; learn no rules")
    parser.add_argument("--scrambled", action="store_true", help="shuffle each voice's pitches")
    options = parser.parse_args(arguments)
    if not all(1 <= number <= len(TOPICS) for number in options.topics):
        parser.error(f"topics are numbered from 1 to {len(TOPICS)}")

    topics = [TOPICS[number - 1] for number in options.topics] or TOPICS
    music = cache(lambda source: scrambled(gather(source)) if options.scrambled else gather(source))
    rules = []
    if not options.no_discovery and any(topic.source == "chorales" for topic in topics):
        training, _ = split(music("chorales"))
        rules = [rule for settings in TEACHERS for rule in learn(training, settings)]
    findings = [examine(topic.number, music(topic.source), rules) for topic in topics]

    if options.json:
        print(json.dumps([asdict(finding) for finding in findings]))
        return
    total = tally(findings)
    discovered = "" if options.no_discovery else f", {total.discovered} of them discovered"
    print(HEADING, *map(_line, findings), "", sep="\n")
    print(
        f"{total.confirmed} of {total.topics} confirmed{discovered}; the paper: {total.in_paper}."
    )


def _line(finding: Finding) -> str:
    topic, found = finding.topic, finding.measure
    why = finding.reason if finding.verdict == "not recovered" else finding.taught_by
    return (
        f"{topic.number:>2}  {topic.name:<41}{found.observed:>9,}{found.expected:>10,.1f}"
        f"{found.lift:>7.2f}  {f'{found.low:.2f}–{found.high:.2f}':<16}"
        + ": ".join(filter(None, [finding.verdict, why]))
    )


if __name__ == "__main__":
    main()
