import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import LISTENER, launch

# What Chromium says of a stopped server, and of plain HTTP. Anything else is a fault of ours.
EXPECTED = ("ERR_CONNECTION", "WebSocket connection", "Cross-Origin-Opener-Policy")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_page(browser):
    """Opens a browser of its own, and fails the test if its console shows an error."""
    contexts, errors = [], []

    def open_page(url, person=None, **options):
        options.setdefault("viewport", {"width": 1360, "height": 900})
        context = browser.new_context(base_url=url, **options)
        contexts.append(context)
        context.add_init_script(LISTENER)
        cookies = person.http.cookies.items() if person else []
        context.add_cookies([{"name": name, "value": value, "url": url} for name, value in cookies])
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert [error for error in errors if not any(text in error for text in EXPECTED)] == []
