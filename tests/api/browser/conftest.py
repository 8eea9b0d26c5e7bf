import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.api.browser.chromium import PATIENCE_MS, Camera, find_chromium, launch


@pytest.fixture(scope="package")
def camera(tmp_path_factory):
    return Camera(tmp_path_factory.mktemp("camera") / "camera.y4m")


@pytest.fixture(scope="package")
def browser(camera):
    if find_chromium() is None:
        missing = pytest.fail if os.environ.get("CI") else pytest.skip
        missing("put Chromium on PATH, or name it in TALLYCAM_CHROMIUM")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, launch(playwright, camera) as browser:
        yield browser


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def open_screen(browser):
    """Opens a page on a device of its own. No page may crash, or reach for another address."""
    devices, faults = [], []

    def open_screen(address, path="", **options):
        looks = {"viewport": {"width": 390, "height": 800}, "reduced_motion": "reduce"}
        devices.append(browser.new_context(**looks | {"locale": "en-GB"} | options))
        page = devices[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
        page.goto(address + path)
        return page

    yield open_screen
    for device in devices:
        device.close()
    assert not faults
