import os
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import CHROMIUM, launch, visit

# What Chromium says of a stopped server, a refusal and plain HTTP. Anything else is our fault.
EXPECTED = ("ERR_CONNECTION", "WebSocket connection", "status of 4", "Cross-Origin-Opener-Policy")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        missing = not CHROMIUM and not Path(playwright.chromium.executable_path).exists()
        if missing and not os.environ.get("CI"):
            pytest.skip("Chromium is not installed")
        yield launch(playwright)


@pytest.fixture
def new_page(browser):
    """Opens a browser of its own, and fails the test if its console shows an error."""
    contexts, errors = [], []

    def open_page(url, person=None, **options):
        page = visit(browser, url, person, **options)
        contexts.append(page.context)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert [error for error in errors if not any(text in error for text in EXPECTED)] == []
