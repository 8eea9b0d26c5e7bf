import numpy as np
from playwright.sync_api import expect

from tallycam.vision.sources.photos import encode_jpeg
from tests.api.browser.hands import (
    button,
    count_taps,
    expect_picture,
    expect_scores,
    give_photo,
    tap,
)
from tests.api.tables import ANA, BEN, SCORES, Seat, table_picture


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


def test_the_main_button_leads_through_what_is_open(server, open_screen):
    with server.client() as client:
        Seat.at_new(client, "skyjo")
    page = open_screen(server.address, "/#/table/1")
    one_face_down = table_picture(near=[(*ANA[:5], "?", *ANA[6:])])
    give_photo(page.locator(".next-round"), encode_jpeg(one_face_down))
    dialog = page.locator("dialog")

    tap(button(page, "Check 1 card"))
    expect(dialog).to_contain_text("Ana, row 2, column 2")
    expect_picture(dialog.get_by_role("img", name="The card in question"))
    tap(button(dialog, "12"))
    tap(button(page, "Who finished?"))
    tap(button(dialog, "Ben"))
    tap(button(page, "Score the round"))
    expect_scores(page, sum(ANA) - ANA[5] + 12, 2 * sum(BEN))
