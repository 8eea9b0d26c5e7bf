import numpy as np
from playwright.sync_api import expect

from tallycam.vision.sources.photos import encode_jpeg
from tests.api.browser.hands import button, count_taps, expect_scores, tap
from tests.api.tables import SCORES, table_picture


def test_a_round_takes_two_taps_once_the_seats_are_known(server, open_screen):
    players = [{"name": name} for name in SCORES]
    page = open_screen(server.address)
    page.request.post(f"{server.address}/api/tables", data={"game": "knock", "players": players})
    page.goto(f"{server.address}/#/table/1")
    from_bens_seat = encode_jpeg(np.ascontiguousarray(np.rot90(table_picture(), 2)))

    def photograph():
        with page.expect_file_chooser() as chooser:
            tap(button(page, "Photograph the table"))
        chooser.value.set_files(
            {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": from_bens_seat}
        )

    photograph()
    tap(button(page, f"Ana {SCORES['Ben']}"))
    tap(button(page.locator("dialog"), "Ben"))
    expect(page.locator(".owner")).to_have_text([f"{name}{n}" for name, n in SCORES.items()])
    tap(button(page, "Score the round"))
    expect_scores(page, *SCORES.values())

    taps = count_taps(page)
    photograph()
    tap(button(page, "Score the round"))
    expect_scores(page, *(2 * score for score in SCORES.values()))
    assert taps() == 2
