"""The other ways to play, and the pages around a game."""

from io import BytesIO

from PIL import Image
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
    expect(page.locator("img[src=x]")).to_have_count(0)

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
    for field in page.get_by_role("textbox").all():
        field.fill("Anna")
    field.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Nem sikerült: két játékosnak is ez a neve")
    page.add_init_script(VOICES)
    with server.client(verify=False, params={"token": token}) as laptop:
        table = tables.Seat.at_new(laptop)
        page.goto(f"{server.address}/#/table/1")
        page.reload()
        expect_scores(page, 0, 0)
        table.play(*tables.card(1, 0, 0, ("Ana", "mushroom")))
        expect_scores(page, 1, 0)
        tap(button(page, "Némítás"))
        table.play(*tables.card(0, 2, 0, ("Ben", "pig")))
    expect(page.get_by_role("status")).to_contain_text("Ben egy lapot kap")
    assert page.evaluate("spoken") == [["local", "1 gomba: Ana. Ana egy lapot kap"]]


def test_the_demo_explains_its_rule_and_can_be_paused_and_replayed(server, open_screen):
    page = open_screen(server.address)
    expect(button(page, "Lucky demo")).to_be_in_viewport(ratio=1)
    tap(button(page, "Lucky demo"))
    expect(page.get_by_role("dialog")).to_contain_text("The first right grab earns a card")
    tap(button(page, "Watch the demo"))
    expect(page.locator(".viewfinder img")).to_be_in_viewport(ratio=1)
    expect(page.locator(".ruling [data-verdict='earns']").first).to_be_visible()

    def picture():
        page.wait_for_timeout(500)
        return page.request.get(f"{server.address}/api/tables/0/picture.jpg").body()

    tap(button(page, "Pause"))
    expect(button(page, "Play")).to_be_visible()
    while picture() != picture():  # The frame in hand is still read.
        pass
    expect(button(page, "Play")).to_be_visible()  # So the film has not simply run out.
    tap(button(page, "Watch again"))
    expect_scores(page, 0, 0, 0)


def test_a_refused_camera_looks_refused_and_the_keys_stand_in(server, open_screen):
    page = open_screen(server.address)
    page.evaluate(
        """() => { navigator.mediaDevices.getUserMedia =
             () => Promise.reject(new DOMException("", "NotAllowedError")); }"""
    )
    name_players(page, ["Ana", "Ben"])
    tap(button(page, "Start"))
    expect(page.get_by_role("heading", name="The camera is off")).to_be_in_viewport()
    expect(page.locator(".pad")).to_be_visible()
    expect(page.locator(".viewfinder")).to_be_hidden()
    tap(button(page, "Play without it"))
    expect(page.get_by_role("alert")).to_have_count(0)


def test_the_tv_follows_the_current_game_and_history_takes_days(server, open_screen):
    tv = open_screen(server.address, "/tv?transparent")
    expect(tv.get_by_text("once a game has begun")).to_be_visible()
    with server.client() as client:
        tables.Seat.at_new(client).play(*tables.card(1, 0, 0, ("Ana", "mushroom")))
        expect_scores(tv, 1, 0)
        expect(tv.get_by_role("button")).to_have_count(0)
        grids = tables.Seat.at_new(client, "knock", options={"rounds": 2})
        grids.play({"type": "type_round", "sums": {"Ana": 5, "Ben": 9}})
        expect(tv.get_by_role("heading")).to_contain_text("round 2 of 2")
        grids.play({"type": "type_round", "sums": {"Ana": 1, "Ben": 1}})
        expect_scores(tv, 6, 10)
    assert Image.open(BytesIO(tv.screenshot(omit_background=True))).getpixel((5, 5))[3] == 0

    page = open_screen(server.address, "/#/table/2")
    expect(page.locator(".winner")).to_contain_text("Round 2 was the last")
    page.goto(f"{server.address}/#/history")
    page.get_by_label("From").fill("2020-01-01")
    expect(page.locator("a[href$='history.csv?since=2020-01-01']")).to_be_visible()
    with page.expect_download() as download:
        tap(page.get_by_role("link", name="Games (CSV)"))
    assert "Ben" in download.value.path().read_text("utf-8-sig")
    page.get_by_label("To", exact=True).fill("2020-12-31")
    expect(page.get_by_text("No games on these days")).to_be_visible()
