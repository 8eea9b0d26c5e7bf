"""What a person does on the page, and sees there."""

import re

from playwright.sync_api import expect

DOUBLE_TAP_MS = 350


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def tap(control):
    """Slowly enough not to be the second half of a double tap."""
    control.click(delay=DOUBLE_TAP_MS)


def choose(scope, name):
    scope.get_by_role("radio", name=re.compile(f"^{name}")).check()


def name_players(page, names):
    for number, name in enumerate(names, 1):
        if number > 2:
            tap(button(page, "Add a player"))
        page.get_by_role("textbox", name=f"Player {number}").fill(name)


def give_photo(scope, content):
    file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": content}
    scope.locator("input[type=file]").first.set_input_files(file)


def expect_scores(page, *scores):
    shown = [str(score).replace("-", "−") for score in scores]
    expect(page.locator(".tile .score")).to_have_text(shown)


def expect_picture(image):
    expect(image).to_be_visible()
    assert image.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0


def restart(server, page):
    """As after a power cut."""
    assert "Traceback" not in server.kill()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    server.start()
    expect(page.get_by_text("Reconnecting")).to_be_hidden()


def count_taps(page):
    """Gives a function that tells how many taps there have been."""
    page.evaluate("window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)")
    return lambda: page.evaluate("window.taps")
