"""The console of the installed program, in a real Chromium. Any error in the browser's console fails the test."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import SCREENS, Console, launch

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    if not shutil.which("chromium"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed.")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(params=SCREENS)
def screen(request):
    return request.param


@pytest.fixture
def console(home, browser, screen):
    made = Console(home, browser, screen)
    yield made
    made.close()
    assert made.errors == []
