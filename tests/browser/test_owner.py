import pytest
from playwright.sync_api import expect

from tests.support import services
from tests.support.browser import button, tab
from tests.support.cluster import Cluster
from tests.support.person import Person


def test_the_owner_invites_a_colleague_and_looks_after_their_account(site, owner, new_page):
    page = new_page(site.url, owner)
    page.goto("/rooms/")
    button(page, "Owner").click()
    page.get_by_role("link", name="Manage this site").click()
    expect(page.get_by_label("How a class connects")).to_contain_text("--host 0.0.0.0")

    tab(page, "Invitations").click()
    page.get_by_label("Who is it for?").fill("<b>Ms Okoro</b>")
    page.keyboard.press("Enter")
    expect(page.get_by_text("This link works only on this computer")).to_be_visible()
    link = page.get_by_role("textbox", name="Link for <b>Ms Okoro</b>").input_value()
    colleague = Person(site).sign_up(link, "Okoro")

    tab(page, "People").click()
    page.get_by_label("Find a person").fill(colleague.username)
    tile = page.get_by_role("list", name="People").get_by_role("button")
    expect(tile).to_have_count(1)
    tile.click()
    button(page, "Switch off").click()
    expect(tile).to_contain_text("Switched off")
    button(page, "Switch on").click()
    button(page, "Reset password").click()
    button(page, "Reset it").click()
    expect(button(page, "Reset password")).to_be_focused()
    password = page.get_by_label("Login card for Okoro").locator("code").last.inner_text()
    colleague.sign_in(colleague.username, password)
    assert colleague.signed_in
    button(page, "Delete").click()
    button(page, "Delete for good").click()
    expect(page.get_by_text("has that name")).to_be_visible()

    page.get_by_role("link", name="stored").click()
    expect(page.get_by_role("heading", name="in the database")).to_be_visible()
    tab(page, "Workers").click()
    for queue in ("Live work", "Heavy work"):
        expect(page.get_by_label(queue)).to_contain_text("process")


@pytest.fixture
def cluster(tmp_path):
    with Cluster(tmp_path, webs=1, live=0, heavy=0, MOTET_DEVICE="cpu") as cluster:
        yield cluster


@services.needed
def test_a_queue_with_no_worker_is_warned_of_until_one_starts(cluster, new_page):
    [web] = cluster.webs
    page = new_page(web.url, Person(web).sign_up(web.owner_link, "Owner"))
    page.goto("/owner/#storage")
    expect(page.get_by_role("heading", name="in the database")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text(["live queue has no", "heavy queue has no"])
    cluster.add_worker("live").wait()
    expect(page.get_by_role("alert")).to_have_count(1)
    expect(page.get_by_role("alert")).to_contain_text("heavy queue has no worker")
    tab(page, "Workers").click()
    expect(page.get_by_label("Live work")).to_contain_text("On the CPU")
