import pytest

from lattice.marking import PRIMER, READY, TEMPLATES, ask, ready_question, suggest


def test_the_studys_template_has_its_eight_terms():
    assert {entry.term.casefold() for entry in PRIMER} == {
        *("chord", "window", "seed feature", "feature", "rule", "n-gram", "histogram", "dataset")
    }
    assert {name for template in TEMPLATES.values() for name in template.questions} == set(READY)


@pytest.mark.parametrize("name", READY)
def test_a_ready_rubric_rewards_its_own_claims_but_not_its_chart(bach, name):
    question = ready_question(bach, name)
    rubric, chart = question.rubric, question.chart
    for at, idea in enumerate(rubric.ideas):
        assert at in [match.idea for match in suggest(rubric, idea.claim).matches], idea.claim
    recital = ", ".join(
        f"{cell.name} {share:.0%}" for cell, share in zip(chart.cells, chart.shares, strict=True)
    )
    assert suggest(rubric, recital).points == 0
    assert suggest(rubric, chart.looks_at).points == 0


@pytest.mark.parametrize(
    "rule",
    [
        "A",
        "T.mod12",
        "ST.diff",
        "SATB.figured-bass-doubled",
        "SATB.set-class",
        "B.steps",
        "SB.semitones_given_SB.diff.mod12.back1",
        "AT.relative_given_AT.diff.mod12.back1",
        "T.mod12_given_T.mod12.back1~beat",
    ],
)
def test_any_rule_starts_with_two_ideas_that_their_claims_earn(bach, rule):
    rubric = ask(bach, rule).rubric
    assert suggest(rubric, " ".join(idea.claim for idea in rubric.ideas)).points == 2
    assert suggest(rubric, "I do not know what this shows.").points == 0
