"""Whole games in a real browser, from the front page to the winner."""

from playwright.sync_api import expect

from tallycam.engine import Game, replay
from tallycam.engine.lucky import SetPile
from tests.api import tables
from tests.api.browser.chromium import Projector
from tests.api.browser.hands import (
    button,
    choose,
    count_taps,
    expect_picture,
    expect_scores,
    give_photo,
    name_players,
    restart,
    tap,
)

MOST_TAPS = 5


def test_lucky_on_camera(server, open_screen, camera):
    film = tables.film(Game.LUCKY)
    first, second = (replay(film.setup, film.events[:played]) for played in (2, 4))
    page = open_screen(server.address)
    projector, taps = Projector(page, camera, film), count_taps(page)
    name_players(page, film.setup.names)
    tap(button(page, "Start"))

    # While the race is on, the answer is hidden.
    projector.play(until=film.times[0] + 0.5)
    expect(page.locator(".open-card .count strong")).to_have_text(["?"] * 3)
    expect(page.locator(".seats li")).to_have_text([f"{n}: in view" for n in film.setup.names])
    projector.play(until=film.times[1])
    projector.hold(seconds=5, unless=lambda: is_ruled(server))
    answer_truthfully(server, page, first)
    expect_scores(page, *first.scores.values())
    counts = [str(count) for count in film.events[0].counts.values()]
    expect(page.locator(".ruling .count strong")).to_have_text(counts)
    assert taps() <= MOST_TAPS

    # An argument, a correction, and second thoughts.
    for evidence in ("See the count", "Slow motion"):
        tap(button(page, evidence))
        expect_picture(page.locator("dialog img"))
        tap(button(page, "Close"))
    grab = film.events[1].grabs[0]
    tap(page.locator(f".ruling [data-key='{grab.target} {grab.player}']"))
    expect_scores(page, *(first.scores | {grab.player: first.scores[grab.player] - 1}).values())
    tap(button(page, "Undo"))
    expect_scores(page, *first.scores.values())

    projector.reload()
    expect_scores(page, *first.scores.values())
    restart(server, page)

    # Skip to the end: leave just enough of the deck for the film's next card.
    recount = SetPile(first.scores["Cy"] + second.deck, "Cy")
    tap(page.locator(".tile").last)
    page.get_by_role("spinbutton").fill(str(recount.cards))
    tap(button(page, "Set this pile"))
    expect(page.locator(".deck strong")).to_have_text(str(first.deck - second.deck))
    projector.hold(seconds=1)
    projector.play(until=film.times[3])
    projector.hold(seconds=5, unless=lambda: is_ruled(server))
    final = replay(film.setup, [*film.events[:2], recount, *film.events[2:4]])
    answer_truthfully(server, page, final)
    expect(page.get_by_role("heading", name="Cy wins!")).to_be_visible()
    expect_scores(page, *final.scores.values())


def test_knock_on_camera_then_from_photos_then_typed(server, open_screen, camera):
    film = tables.film(Game.KNOCK)
    filmed = film.result.scores
    page = open_screen(server.address)
    projector, taps = Projector(page, camera, film), count_taps(page)
    choose(page, "Knock")
    name_players(page, film.setup.names)
    choose(page, "This device’s camera")
    tap(button(page, "Start"))

    projector.play(until=film.times[0] + 1, rate=5)
    expect(page.locator(".cell[data-value='?']").first).to_be_visible()
    projector.position = film.duration
    projector.hold(seconds=6)
    expect_scores(page, *filmed.values())
    assert taps() <= MOST_TAPS

    tap(button(page, "One photo a player"))
    ana, ben = (page.locator(".draft .columns > *").nth(seat) for seat in (0, 1))
    for panel, values in ((ana, tables.ANA), (ben, tables.BEN)):
        give_photo(panel, tables.grid_photo(values))
        expect_picture(panel.locator(".photo img"))
    expect(ana.locator(".struck")).to_have_count(3)
    expect(ana.locator(".sum strong")).to_have_text(f"= {tables.SCORES['Ana']}")
    projector.reload()
    tap(ana.get_by_role("button", name="Ana, row 2, column 2"))
    tap(button(page.locator("dialog"), "9"))
    expect(ana.locator(".sum strong")).to_have_text(f"= {tables.SCORES['Ana'] + 2}")
    tap(button(page, "Score the round"))
    totals = [filmed["Ana"] + tables.SCORES["Ana"] + 2, filmed["Ben"] + tables.SCORES["Ben"]]
    expect_scores(page, *totals)
    tap(button(page, "Undo"))
    expect_scores(page, *filmed.values())
    restart(server, page)
    tap(button(page, "Redo"))
    expect_scores(page, *totals)

    type_round(page, Ana="0", Ben="−4")
    expect_scores(page, totals[0], totals[1] - 4)
    winner = "Ana" if totals[0] < totals[1] - 4 else "Ben"
    expect(page.get_by_role("heading", name=f"{winner} wins!")).to_be_visible()


def test_skyjo_typed_on_two_screens(server, open_screen):
    page = open_screen(server.address)
    choose(page, "Skyjo")
    name_players(page, ["Ana", "Ben"])
    tap(button(page, "Start"))
    type_round(page, finisher="Ana", Ana="10", Ben="10")
    other = open_screen(server.address, "/#/table/1")
    expect_scores(other, 20, 10)
    type_round(other, finisher="Ana", Ana="-2", Ben="60")
    expect_scores(page, 18, 70)

    button(page, "Undo").dblclick()
    expect_scores(other, 20, 10)
    tap(button(page, "Redo"))
    expect_scores(other, 18, 70)

    # Correcting a past round ends the game.
    choose(page, "Scores")
    tap(button(page, "Correct line 1"))
    page.get_by_role("textbox", name="Ben").fill("40")
    tap(button(page, "Save"))
    expect(page.locator("tfoot td")).to_have_text(["8", "100", ""])
    expect(page.locator(".chart polyline")).to_have_count(2)
    expect(other.get_by_role("heading", name="Ana wins!")).to_be_visible()

    tap(button(other, "Change players"))
    tap(button(other, "Move up: Ben"))
    tap(button(other.locator("dialog"), "Rematch"))
    expect(page.locator(".tile bdi")).to_have_text(["Ben", "Ana"])
    expect_scores(page, 0, 0)

    tap(page.get_by_role("link", name="tallycam"))
    tap(button(page, "Menu"))
    tap(page.get_by_role("link", name="History"))
    expect(page.locator("tbody tr")).to_have_text(["Ana118", "Ben01100"])


def is_ruled(server):
    with server.client() as client:
        return client.get("/api/tables/1").json()["lucky"]["card"] is None


def answer_truthfully(server, page, truth):
    """The referee may ask who grabbed what. Then the truth must be among its answers."""
    expect(page.locator(".ruling")).to_be_visible()
    with server.client() as client:
        table = tables.Seat(client, client.get("/api/tables/1").json())
        for question in table.view["questions"]:
            for choice in question["choices"]:
                answer = {"question": question["id"], "choice": choice["id"]}
                if table.change("POST", "/answer", json=answer)["scores"] == truth.scores:
                    break
                table.post("/undo")


def type_round(page, finisher=None, **sums):
    tap(button(page, "Type the sums"))
    for name, total in sums.items():
        page.get_by_role("textbox", name=name).fill(total)
    if finisher:
        choose(page.locator("dialog"), finisher)
    tap(button(page, "Save"))
    expect(page.locator("dialog")).to_have_count(0)


def test_the_camera_starts_though_its_worker_failed_to_load_once(server, open_screen):
    page = open_screen(server.address)
    page.route("**/encoder.js", lambda route: route.abort(), times=1)
    name_players(page, ["Ana", "Ben"])
    with page.expect_response(lambda response: "/frames?" in response.url) as answered:
        tap(button(page, "Start"))
    assert answered.value.status == 204
