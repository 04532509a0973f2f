"""Five open pages live through a killed server, and none is reloaded."""

import re

from playwright.sync_api import expect

from tests.faults.keeping import RELEASES
from tests.faults.scene import new_assignment
from tests.faults.surveying import sign_in
from tests.faults.workload import new_tune
from tests.support import browser as steps
from tests.support.browser import button
from tests.support.lessons import Lesson, wrong_option
from tests.support.server import Server
from tests.support.songs import backing_file

KEPT = RELEASES[-1]
WAITING = "Motet cannot be reached. This page will keep trying"


def test_every_page_carries_on_after_a_killed_server(tmp_path, new_page):
    KEPT.unpack(tmp_path)
    with Server(tmp_path) as site:
        teacher, _, ben = sign_in(site, KEPT["names"]).values()
        room_id, assignment = teacher.open_room(), new_assignment(teacher, KEPT)
        step = Lesson(teacher, KEPT["names"]["lesson"].split("/")[-1]).steps[0]
        ranking_path = teacher.start_ranking(teacher.starter("slow-tide"))

        def open_page(path, person):
            page = new_page(site.url, person)
            page.goto(path)
            page.evaluate("window.neverReloaded = true")
            return page

        room = open_page(f"/rooms/{room_id}/", teacher)
        library = open_page("/library/", teacher)
        ranking = open_page(f"{ranking_path}/", teacher)
        paper = open_page(f"{assignment.path}/#work/1", ben)
        lesson = open_page(f"{KEPT['names']['lesson']}/#{step['id']}/check", ben)
        texts = {option["id"]: option["text"] for option in step["questions"][0]["options"]}
        expect(
            choice := button(lesson, texts[wrong_option(step["questions"][0])]).first
        ).to_be_visible()
        expect(draft := paper.get_by_role("textbox").first).to_be_visible()
        expect(library.locator("[type=file]").first).to_be_attached()
        steps.settle(room)

        # The server dies with these stored but not scored, and the page hears nothing of them.
        def die_before_replying(route):
            route.fetch()
            site.kill()
            route.abort("connectionreset")

        ranking.route("**/files", die_before_replying, times=1)
        button(ranking, "Add accompaniments").click()
        steps.upload(ranking, "high.mid", backing_file(semitones=3))
        expect(ranking.get_by_text(WAITING)).to_be_visible()

        room.get_by_label("Tempo").fill("84")
        room.keyboard.press("Enter")
        expect(room.get_by_text("Offline: 1 change waiting")).to_be_visible()
        steps.upload(library, "tune.musicxml", new_tune("Sent in the dark", "musicxml"))
        draft.fill("Typed in the dark")
        choice.click()
        for page in (library, paper, lesson):
            expect(page.get_by_text(WAITING)).to_be_visible()

        site.start()
        steps.settle(room)
        expect(
            library.get_by_role("link", name=re.compile("Sent in the dark")).first
        ).to_be_visible()
        expect(paper.get_by_role("status").first).to_have_text("Saved")
        expect(lesson.get_by_text("Not quite")).to_be_visible()
        expect(ranking.get_by_role("group", name="high.mid").locator("data")).to_be_visible()
        for page in (room, library, ranking, paper, lesson):
            expect(page.get_by_text(WAITING)).to_have_count(0)
            assert page.evaluate("window.neverReloaded")

        assert teacher.arrangement(room_id)["tempo"] == 84
        assert [d["known"] for d in assignment.paper(ben)["drafts"].values()] == [
            "Typed in the dark"
        ]
        assert sum("high" in row["name"] for row in teacher.scored(ranking_path)["rows"]) == 1
        titles = [piece["title"] for piece in teacher.api("GET", "/library")["pieces"]]
        assert titles.count("Sent in the dark") == 1
