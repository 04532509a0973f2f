from concurrent.futures import ThreadPoolExecutor

from tests.support.assignments import FULL, HALF, NONE, hours_from_now


def answer_in(assignment, pupil, receipt):
    return pupil.api("GET", f"{assignment.path}/hand-ins/{receipt['id']}")["answers"][1]["known"]


def test_a_stale_tab_is_shown_the_newer_answer_and_changes_nothing(assignment, pupil):
    assignment.save(pupil, "newer", version=0)
    reply = assignment.save(pupil, "stale", version=0).json()
    assert (reply["saved"], reply["known"], reply["version"]) == (False, "newer", 1)


def test_a_save_whose_answer_was_lost_can_be_sent_again(assignment, pupil):
    replies = [assignment.save(pupil, "once", version=0).json() for _ in range(2)]
    assert [(reply["saved"], reply["version"]) for reply in replies] == [(True, 1)] * 2


def test_of_racing_saves_exactly_one_wins(assignment, pupil):
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda n: assignment.save(pupil, f"{n}", version=0), range(6)))
    (winner,) = [reply.json() for reply in replies if reply.json()["saved"]]
    assert {reply.json()["known"] for reply in replies} == {winner["known"]}


def test_pasted_text_keeps_its_lines_and_loses_its_control_characters(assignment, pupil):
    reply = assignment.save(pupil, "🎵 one\r\ntwo\x07three\n").json()
    assert (reply["saved"], reply["known"]) == (True, "🎵 one\ntwo three\n")
    assert assignment.save(pupil, "x" * 2001).status_code == 422


def test_an_autosave_cannot_touch_what_has_been_handed_in(assignment, pupil):
    (receipt,) = assignment.hand_in(pupil, FULL).json()["receipts"]
    assert receipt["summary"] == "1 of 5 rules answered"
    assert assignment.save(pupil, "too late").status_code == 409
    assert answer_in(assignment, pupil, receipt) == FULL


def test_a_tab_cannot_hand_in_answers_that_it_has_not_seen(assignment, pupil):
    assignment.save(pupil, FULL)
    assert "another tab" in assignment.hand_in(pupil, versions={}).json()["detail"]


def test_a_hand_in_sent_twice_gives_one_receipt(assignment, pupil):
    assignment.save(pupil, FULL)
    with ThreadPoolExecutor(3) as pool:
        replies = list(pool.map(lambda _: assignment.hand_in(pupil, key="same"), range(3)))
    assert len({each["id"] for reply in replies for each in reply.json()["receipts"]}) == 1


def test_handing_in_again_keeps_the_first_copy_and_the_marks_of_unchanged_answers(
    assignment, pupil
):
    assignment.hand_in(pupil, HALF)
    assignment.give(pupil, number=1, points=2)
    assignment.give(pupil, points=0)
    pupil.api("POST", f"{assignment.path}/revise")
    receipts = assignment.hand_in(pupil, FULL).json()["receipts"]

    assert [answer_in(assignment, pupil, each) for each in receipts] == [HALF, FULL]
    kept, fresh = assignment.marks(1)["Ada"], assignment.marks()["Ada"]
    assert (kept["points"], kept["confirmed"]) == (2, True)
    assert (fresh["points"], fresh["confirmed"], fresh["overridden"]) == (2, False, False)
    assert assignment.give(pupil, attempt=1, points=1).status_code == 409


def test_late_work_is_marked_and_penalised_until_an_extension_covers_it(assignment, pupil):
    assignment.change(due=hours_from_now(-1), late_penalty=25).hand_in(pupil, FULL)
    standing = assignment.standings()["Ada"]
    assert (standing["late"], standing["grade"]["points"]) == (True, 1.5)
    assignment.allow(pupil, extension=hours_from_now(1))
    standing = assignment.standings()["Ada"]
    assert (standing["late"], standing["grade"]["points"]) == (False, 2)


def test_a_closed_assignment_opens_only_to_a_pupil_with_an_extension(assignment, pupil, classmate):
    assignment.change(due=hours_from_now(-1), accepts_late=False)
    assignment.allow(pupil, extension=hours_from_now(1))
    assert assignment.hand_in(pupil, FULL).is_success
    assert "deadline has passed" in assignment.save(classmate, FULL).json()["detail"]
    assert assignment.standings()["Ben"]["stage"] == "missing"


def test_after_the_deadline_only_a_teacher_can_reopen_work_and_it_is_not_late(assignment, pupil):
    assignment.hand_in(pupil, NONE)
    assignment.change(due_now=True)
    assert pupil.http.post(f"/api{assignment.path}/revise").status_code == 409
    assignment.allow(pupil, reopened=True)
    paper = assignment.hand_in(pupil, FULL).json()
    assert (len(paper["receipts"]), paper["standing"]["late"]) == (2, False)
    assert not paper["may_hand_in"]


def test_a_tab_left_open_on_a_shared_device_saves_nothing_for_the_next_pupil(
    assignment, pupil, classmate
):
    path = f"/api{assignment.path}/drafts/{assignment.items[0]['id']}?pupil={pupil.id}"
    body = {"known": FULL, "new": "", "version": 0}
    assert classmate.http.put(path, json=body).status_code == 401
    assert assignment.paper(classmate)["drafts"] == {}
    assert pupil.http.put(path, json=body).json()["saved"]
