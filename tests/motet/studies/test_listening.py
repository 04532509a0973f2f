import csv

import pytest

from tests.support.person import Person


@pytest.fixture
def study(teacher, ranking):
    candidates = [row["id"] for row in teacher.scored(ranking)["rows"]]
    return teacher.api("POST", f"{ranking}/studies", json={"candidates": candidates})


@pytest.fixture
def link(study):
    return study["link"].rstrip("/")


@pytest.fixture
def by_place(teacher, ranking, link):
    """The samples' ids from the best flow to the worst, told apart by their notes alone."""

    def notes(song):
        return [part["notes"] for part in song["parts"]]

    blind = {s["id"]: teacher.api("GET", f"{link}/{s['id']}") for s in teacher.api("GET", link)}
    return [
        next(sample for sample, song in blind.items() if notes(song) == notes(pair["song"]))
        for row in teacher.scored(ranking)["rows"]
        if (pair := teacher.api("GET", f"{ranking}/candidates/{row['id']}"))
    ]


def rate(listener, link, sample, quality, novelty=3, complexity=3, interaction=3):
    marks = {"novelty": novelty, "complexity": complexity, "interaction": interaction}
    return listener.http.put(f"/api{link}/{sample}", json={"quality": quality, **marks})


def found(teacher, ranking):
    (findings,) = teacher.api("GET", f"{ranking}/studies")
    return findings


def test_a_new_study_has_no_ratings(study):
    assert study["raters"] == 0
    assert {*study["correlations"].values(), *study["samples"][0]["means"].values()} == {None}


def test_listeners_are_told_no_names_or_scores(visitor, link):
    samples = visitor.api("GET", link)
    told = visitor.http.get(f"{link}/").text
    told += "".join(visitor.http.get(f"/api{link}/{sample['id']}").text for sample in samples)
    assert not any(word in told for word in ("accompaniment", "open-windows", "Piano", "flow"))


def test_each_listener_has_an_order_of_their_own_and_keeps_it(visitor, link):
    orders = set()
    for _ in range(40):
        samples = visitor.api("POST", link)
        assert visitor.api("GET", link) == samples
        orders.add(tuple(sample["id"] for sample in samples))
    assert len(orders) > 2


def test_means_stand_beside_flow_with_their_rank_correlation(
    site, teacher, ranking, link, by_place
):
    for marks in ([(5, 1, 2), (3, 2, 3), (1, 3, 1)], [(4, 1, 2), (3, 2, 3), (2, 5, 1)]):
        listener = Person(site)
        for sample, given in zip(by_place, marks, strict=True):
            rate(listener, link, sample, *given)
    findings = found(teacher, ranking)
    assert findings["raters"] == 2
    assert [sample["means"]["quality"] for sample in findings["samples"]] == [4.5, 3, 1.5]
    assert findings["correlations"] == pytest.approx(
        {"quality": 1, "novelty": -1, "complexity": 0.5, "interaction": None}
    )

    def table(name):
        response = teacher.http.get(f"/api/studies/{findings['id']}/csv", params={"table": name})
        return list(csv.DictReader(response.content.decode("utf-8-sig").splitlines()))

    assert [line["quality"] for line in table("means")] == ["4.5", "3.0", "1.5", "1.0"]
    assert [(line["listener"], line["quality"]) for line in table("ratings")] == list(
        zip("111222", "531432", strict=True)
    )


def test_rating_again_changes_a_mind_and_handing_over_adds_a_listener(
    teacher, ranking, visitor, link, by_place
):
    for quality in (1, 5):
        rate(visitor, link, by_place[0], quality)
    visitor.api("POST", link)
    rate(visitor, link, by_place[0], 4)
    best = found(teacher, ranking)["samples"][0]
    assert (best["raters"], best["means"]["quality"]) == (2, 4.5)


def test_a_mark_off_the_scale_is_refused(visitor, link, by_place):
    answers = [rate(visitor, link, by_place[0], mark).status_code for mark in (0, 1, 5, 6)]
    assert answers == [422, 200, 200, 422]


def test_what_was_rated_outlives_changes_to_the_ranking(teacher, ranking, visitor, link, by_place):
    rate(visitor, link, by_place[0], 5)
    before = found(teacher, ranking), visitor.api("GET", f"{link}/{by_place[0]}")
    teacher.api("DELETE", f"{ranking}/candidates/{teacher.scored(ranking)['rows'][0]['id']}")
    teacher.api("PATCH", ranking, json={"bars": [1, 4]})
    assert (found(teacher, ranking), visitor.api("GET", f"{link}/{by_place[0]}")) == before


def test_a_closed_study_takes_no_more_ratings(teacher, study, visitor, link, by_place):
    assert rate(visitor, link, by_place[0], 5).status_code == 200
    assert teacher.api("PATCH", f"/studies/{study['id']}", json={"open": False})["raters"] == 1
    assert rate(visitor, link, by_place[1], 5).status_code == 404
