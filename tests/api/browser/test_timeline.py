"""Two phones at one table: nothing that either does is lost, and no slip is scored in silence."""

import numpy as np
from playwright.sync_api import expect

from tallycam.engine import Game, Stop
from tallycam.engine.lucky import Reveal, Settle
from tallycam.language import Phrase
from tallycam.table.questions import Answer, Question
from tallycam.table.store import Store
from tallycam.table.table import Table
from tallycam.vision.sources.photos import load_photo
from tests.api import tables
from tests.api.browser.hands import (
    button,
    choose,
    expect_picture,
    expect_scores,
    give_photo,
    restart,
    tap,
)
from tests.api.tables import Seat

GRIDS = {"Ana": [[1, 2, 1, 2], [0, 1, 0, 1], [1, 0, 1, 2]], "Ben": [[None] * 4] * 3}
# However busy the machine, it comes a tenth of a second after the first, at the same spot.
SECOND_TAP = """control => {
    const second = new MouseEvent("click", {bubbles: true, cancelable: true, detail: 2,
        clientX: firstTap.clientX, clientY: firstTap.clientY});
    Object.defineProperty(second, "timeStamp", {value: firstTap.timeStamp + 100});
    control.dispatchEvent(second);
}"""


def double_tap(page, control, what_comes_up):
    page.evaluate("addEventListener('click', tap => window.firstTap = tap, {once: true})")
    tap(control)
    what_comes_up.evaluate(SECOND_TAP)


def two_phones(server, open_screen, game, *events):
    with server.client() as client:
        table = Seat.at_new(client, game)
        table.play(*events)
    return [open_screen(server.address, "/#/table/1") for _ in range(2)]


def test_drafts_and_typed_rounds(server, open_screen):
    first = {"type": "score_round", "finisher": "Ben", "grids": GRIDS}
    ana, ben = two_phones(server, open_screen, "skyjo", first)
    expect_scores(ana, 12, 0)

    # Undo takes back the wrong card, and not the round before.
    tap(button(ana, "One photo a player"))
    give_photo(ana.locator(".draft .columns > *").first, tables.grid_photo(tables.ANA))
    corner = ben.locator(".draft").get_by_role("button", name="Ana, row 1, column 1")
    expect(corner).to_have_text("5")
    double_tap(ben, corner, button(ben.locator("dialog"), "3"))
    tap(button(ben.locator("dialog"), "9"))
    expect(button(ana, "Undo")).to_contain_text("row 1, column 1")
    restart(server, ana)
    tap(button(ana, "Undo"))
    expect(corner).to_have_text("5")

    # A correction on one phone leaves the other's photos, and so does a second thought on Cancel.
    choose(ben, "Scores")
    tap(button(ben, "Correct line 1"))
    tap(button(ben, "Correct the cards"))
    expect(ben.get_by_role("heading", name="Correcting round 1")).to_be_visible()
    expect(ana.get_by_text("Round 1 is being corrected.")).to_be_visible()
    tap(button(ben, "Cancel"))
    expect(ben.get_by_role("heading", name="Scoring round 2")).to_be_visible()
    tap(button(ben, "Cancel"))
    tap(button(ben, "Keep it"))
    expect_picture(ana.locator(".draft .photo img"))
    tap(button(ben, "Cancel"))
    tap(button(ben, "Discard"))

    # Typed sums need their finisher, and a correction may drop what follows.
    tap(button(ana, "Type the sums"))
    for name, total in (("Ana", "10"), ("Ben", "20")):
        ana.get_by_role("textbox", name=name).fill(total)
    tap(button(ana, "Save"))
    expect(ana.get_by_role("alert")).to_contain_text("the finisher is needed")
    choose(ana.locator("dialog"), "Ben")
    tap(button(ana, "Save"))
    expect_scores(ben, 22, 40)
    choose(ben, "Scores")
    tap(button(ben, "Correct line 1"))
    tap(button(ben.locator("dialog"), "Type the sums"))
    ben.get_by_role("textbox", name="Ana").fill("100")
    tap(button(ben, "Save"))
    tap(button(ben, "Drop it"))
    expect(ana.get_by_role("heading", name="Ben wins!")).to_be_visible()


def test_taps_and_questions(server, open_screen):
    ana, ben = two_phones(
        server, open_screen, Game.LUCKY, {"type": "set_pile", "player": "Ben", "cards": 1}
    )

    # A double tap on the last key lands on no name, and taps on both phones count.
    for key in ("mushroom 1", "pig 2"):
        tap(ana.locator(f".pad [data-key='{key}']"))
    last_key = ana.locator(".pad [data-key='sweep 0']")
    double_tap(ana, last_key, ana.locator(".open-card [data-key='sweep Ben']"))
    tap(ana.locator(".open-card [data-key='mushroom Ana']"))
    tap(ben.locator(".open-card [data-key='pig Ben']"))
    expect(ana.locator(".open-card [aria-pressed=true]")).to_have_count(2)
    tap(button(ben, "Score it"))
    expect_scores(ana, 1, 2)

    # Another process asks, and ends the game. Nobody wins over the question.
    watch, slap = Table.resume(Store(), 1), Reveal(slap="pig")
    answers = [Answer(n, Phrase.literal(n), (slap, Settle(winner=n))) for n in ("Ana", "Ben")]
    moment = watch.keep_picture(tables.symbol_photo()[0])
    watch.ask(Question(Phrase.literal("Who won?"), tuple(answers), moment), slap, Settle())
    watch.apply(Stop())
    expect(ana.get_by_text("hangs on an open question")).to_be_visible()
    expect_picture(ana.locator(".question img"))
    tap(button(ana.locator(".question"), "Ana"))
    expect(ben.get_by_role("heading", name="Ana wins!")).to_be_visible()


def test_a_held_up_card_is_played_once_and_the_camera_moves_on_to_the_rematch(
    server, open_screen, camera
):
    card = load_photo(tables.symbol_photo()[0])
    wider = max(0, len(card) * 16 // 9 - card.shape[1]) // 2
    camera.show(np.pad(card, ((0, 0), (wider, wider), (0, 0)), "edge"))
    laptop, phone = two_phones(server, open_screen, Game.LUCKY)
    choose(laptop, "Camera")
    choose(laptop, "Hold each card up")
    choose(laptop, "Play")
    tap(button(phone, "Nobody moved"))
    choose(laptop, "Scores")
    choose(laptop, "Play")
    for _ in range(4):  # Two looks that agree would play it again.
        laptop.wait_for_event("response", lambda response: response.url.endswith("/card"))
    expect(laptop.locator(".deck strong")).to_have_text("62")

    Table.resume(Store(), 1).apply(Stop())
    tap(button(phone, "Rematch"))
    expect(laptop.locator(".open-card")).to_be_visible()
    assert laptop.url.endswith("/table/2")


def test_slow_motion_starts_at_its_card_and_has_names_and_steps(server, open_screen):
    with server.client() as client:
        table = Seat.at_new(client, settings={"screen": "a"})
        for began in (0, 10):
            for step in range(6):
                image = np.full((180, 320, 3), 60, np.uint8)
                image[60:120, 40 * step : 40 * step + 60] = 230
                table.send_frame(image, began + step / 10)
            table.play(*tables.card(1, 2, 3))
    page = open_screen(server.address, "/#/table/1")
    tap(button(page, "Slow motion"))
    expect(page.locator("dialog .seats bdi")).to_have_text(["Ana", "Ben"])
    expect(button(page.locator("dialog"), "Play")).to_be_visible()
    expect(page.locator("dialog output")).to_have_text("0.50 s")
    tap(button(page, "One frame back"))
    expect(page.locator("dialog output")).to_have_text("0.40 s")
