"""The other ways to play, and the pages around a game."""

from playwright.sync_api import expect

from tallycam.vision.sources.photos import load_photo
from tests.api import tables
from tests.api.browser.hands import (
    button,
    choose,
    expect_scores,
    name_players,
    tap,
)

MARKUP = "<img src=x onerror=alert(1)>"
# A browser without a screen has no voices, so these stand in for a system's.
VOICES = """
  window.spoken = [];
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  speechSynthesis.getVoices = () => [
    { name: "cloud", lang: "hu-HU", localService: false },
    { name: "local", lang: "hu-HU", localService: true },
  ];
  speechSynthesis.speak = ({ text, voice }) => text && spoken.push([voice.name, text]);
"""


def test_lucky_by_keyboard_and_by_holding_cards_up(server, open_screen, camera):
    page = open_screen(server.address)
    name_players(page, [MARKUP, "__proto__"])
    choose(page, "No camera")
    page.get_by_role("textbox").last.press("Enter")
    for key in ("mushroom 1", "pig 2", "sweep 0"):
        page.locator(f"[data-key='{key}']").press("Space")
    page.locator(".open-card .hand").first.press("Enter")
    expect(page.locator(".open-card .hand").first).to_be_focused()
    button(page, "Score it").press("Enter")
    expect_scores(page, 1, 0)
    expect(page.locator(".tile bdi")).to_have_text([MARKUP, "__proto__"])
    expect(page.locator("main img")).to_have_count(0)

    photo, counts = tables.symbol_photo()
    camera.show(load_photo(photo))
    choose(page, "Camera")
    choose(page, "Hold each card up")
    choose(page, "Play")
    tap(button(page, "Show the answer"))
    expected = [str(counts[kind]) for kind in ("mushroom", "pig", "sweep")]
    expect(page.locator(".open-card .count strong")).to_have_text(expected)

    page.goto(server.address)
    expect(page.get_by_role("textbox").first).to_have_value(MARKUP)


def test_a_phone_joins_by_the_token_and_speaks_its_own_language(serve, open_screen):
    server = serve("--lan")
    token = server.greeting.split("token=")[1].split()[0]
    page = open_screen(server.address, f"/?token={token}", locale="hu", ignore_https_errors=True)
    expect(page.get_by_role("heading", name="Mit játsszunk?")).to_be_visible()
    assert token not in page.url
    page.add_init_script(VOICES)
    with server.client(verify=False, params={"token": token}) as laptop:
        table = tables.Seat.at_new(laptop)
        page.goto(f"{server.address}/#/table/1")
        page.reload()
        expect_scores(page, 0, 0)
        table.play(*tables.card(1, 0, 0, ("Ana", "mushroom")))
        expect_scores(page, 1, 0)
        button(page, "Némítás").click()
        table.play(*tables.card(0, 2, 0, ("Ben", "pig")))
    expect(page.get_by_role("status")).to_contain_text("Ben egy lapot kap")
    assert page.evaluate("spoken") == [["local", "1 gomba: Ana. Ana egy lapot kap"]]


def test_the_demo_table_shows_its_film_and_rules_on_it(server, open_screen):
    page = open_screen(server.address)
    tap(button(page, "Lucky demo"))
    expect(page.locator(".viewfinder img")).to_be_visible()
    expect(page.locator(".ruling [data-verdict='earns']").first).to_be_visible()
