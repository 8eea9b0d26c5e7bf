"""Every registered game on the page, and an evening at which the players change."""

from random import Random

from playwright.sync_api import expect

from tallycam.engine import Game, Setup
from tallycam.engine.records import event_to_json
from tallycam.table.family import leaflet_of
from tests.api import tables
from tests.api.browser.hands import button, choose, expect_scores, give_photo, name_players, tap
from tests.engine.simulation import random_game
from tests.games.hand.hands import PICTURE, photo


def test_every_game_is_started_shown_and_won(server, open_screen):
    page = open_screen(server.address)
    for number, game in enumerate(Game, 1):
        leaflet = leaflet_of(game)
        page.goto(f"{server.address}/#/")
        choose(page, leaflet.title.text())
        tap(button(page, "Rules"))
        expect(page.locator(".rules li")).to_have_text([rule.text() for rule in leaflet.rules])
        page.keyboard.press("Escape")
        name_players(page, ["Ana", "Ben"])
        tap(button(page, "Start"))
        expect_scores(page, 0, 0)
        events, states = zip(*random_game(Setup.of(game, ["Ana", "Ben"]), Random(0)), strict=True)
        with server.client() as client:
            table = tables.Seat(client, client.get(f"/api/tables/{number}").json())
            table.play(*map(event_to_json, events))
        expect_scores(page, *states[-1].scores.values())
        expect(page.locator(".winner")).to_contain_text(states[-1].winners[0])
        choose(page, "Scores")
        expect(page.locator(".chart polyline")).to_have_count(2)


def test_an_evening_of_uno(server, open_screen):
    with server.client() as client:
        tables.Seat.at_new(client, "uno")
    page = open_screen(server.address, "/#/table/1")
    ana, ben = (page.locator(".hand-of").nth(seat) for seat in (0, 1))
    dialog = page.locator("dialog")
    give_photo(ana, photo(7, PICTURE, 3))
    expect(dialog.get_by_role("img", name="The card in question")).to_be_visible()
    tap(button(dialog, "Wild: 50"))
    expect(ana).to_contain_text("This picture is worth 50 from now on")
    tap(button(ben, "Went out"))
    tap(button(page, "Score the round"))
    expect_scores(page, 0, 60)
    expect(page.locator("h3", has_text="won the round")).to_contain_text("Ben")

    def players(*taps):
        for name in ("More", "Players", *taps):
            tap(button(page, name))

    players("Add a player")
    dialog.get_by_role("textbox", name="Name").fill("Si")
    tap(button(dialog, "Join"))
    expect_scores(page, 0, 60, 0)
    players("Mend the name: Si")
    dialog.get_by_role("textbox").fill("Cy")
    tap(button(dialog, "Save"))
    players("Ana leaves the game")
    expect(page.locator(".tile bdi")).to_have_text(["Ben", "Cy"])
    tap(button(page, "Type the sums"))
    choose(dialog, "Cy")
    dialog.get_by_role("textbox", name="Ben").fill("25")
    tap(button(dialog, "Save"))
    expect_scores(page, 60, 25)
    choose(page, "Scores")
    expect(page.locator("tbody tr").last.locator("td")).to_have_text(
        ["0", "won the round 25", "–", ""]
    )


def test_free_grab_is_in_plain_sight_and_lucky_numbers_change(server, open_screen):
    page = open_screen(server.address)
    name_players(page, ["Ana", "Ben"])
    tap(page.get_by_role("checkbox", name="Free grab"))
    choose(page, "No camera")
    tap(button(page, "Start"))
    tap(button(page, "More"))
    tap(button(page, "Change the lucky numbers"))
    tap(page.locator("dialog").get_by_role("checkbox", name="2").first)
    tap(button(page, "Save"))
    expect(page.get_by_role("status")).to_contain_text("Ana now has 1, 2, 3, 5 and 7")
    with server.client() as client:
        assert client.get("/api/tables/1").json()["options"] == {"free_grab": True}
