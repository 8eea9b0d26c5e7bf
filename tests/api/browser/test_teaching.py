"""Teaching a deck, and then using it."""

from playwright.sync_api import expect

from tests.api import tables
from tests.api.browser.hands import button, choose, expect_picture, give_photo, name_players, tap
from tests.games.hand.hands import PICTURE, photo

NAME = "Ana & Ben 1/2"


def heading(page, name):
    return page.get_by_role("heading", name=name)


def begin(page, name, game):
    page.get_by_role("textbox").fill(name)
    choose(page, game)
    tap(button(page, "Begin"))


def test_a_deck_from_its_first_photo_to_its_deletion(server, open_screen):
    page = open_screen(server.address, "/#/decks")
    begin(page, NAME, "Knock")
    expect(heading(page, "Show the card −1")).to_be_visible()
    give_photo(page, b"not a picture")
    expect(page.get_by_role("alert")).to_contain_text("this is not a JPEG")
    give_photo(page, tables.grid_photo((8,)))
    expect(page.get_by_role("dialog")).to_contain_text("plainly read as 8")
    tap(button(page, "Teach it anyway"))
    expect(heading(page, "Show the card 0")).to_be_visible()
    tap(page.locator(".lesson").first)
    give_photo(page, tables.grid_photo((-1,)))
    expect(heading(page, "Show the card 0")).to_be_visible()
    expect_picture(page.locator(".lesson img"))
    deck = page.request.get(f"{server.address}/api/decks/Ana%20%26%20Ben%201%2F2").json()
    assert [each["pictures"] for each in deck["labels"]] == [1]
    tap(page.locator(".lesson").last)
    tap(button(page, "Skip"))
    expect(heading(page, "This deck is not ready yet")).to_be_visible()

    page.goto(f"{server.address}/#/check")
    expect(page.get_by_role("combobox")).to_have_value(NAME)
    give_photo(page, tables.grid_photo(tables.BEN))
    expect(page.locator(".findings tr")).to_have_count(3)
    expect(page.locator(".finding > strong")).to_have_text(list(map(str, tables.BEN)))
    expect_picture(page.locator(".close-ups img"))

    page.goto(server.address)
    expect(page.get_by_label("Deck").locator("option")).to_have_text(["Any deck"])
    choose(page, "Knock")
    expect(page.locator("summary")).to_contain_text(NAME)
    name_players(page, ["Ana", "Ben"])
    tap(button(page, "Start"))
    expect(page.locator(".tile")).to_have_count(2)

    page.goto(f"{server.address}/#/decks")
    begin(page, NAME.upper(), "Skyjo")
    expect(page.get_by_role("status")).to_contain_text(f"already have a deck called {NAME}")
    tap(button(page, f"Delete the deck {NAME}"))
    expect(page.get_by_role("dialog")).to_contain_text("1 unfinished game reads with this deck")
    tap(button(page, "Delete"))
    expect(page.get_by_text("None yet.")).to_be_visible()
    assert page.request.get(f"{server.address}/api/tables/1").json()["settings"]["deck"] is None


def test_kinds_are_named_added_and_forgotten(server, open_screen):
    def name(opener, kind):
        tap(button(page, opener))
        page.get_by_role("textbox").fill(kind)
        page.get_by_role("textbox").press("Enter")
        expect(heading(page, f"only this symbol: {kind.lower()}")).to_be_visible()

    page = open_screen(server.address, "/#/teach/fruit/lucky")
    name("Name it", "Banana")
    give_photo(page, photo(PICTURE))
    expect(heading(page, "only pigs")).to_be_visible()
    name("Add a kind of symbol", "lime")
    tap(page.locator(".lesson").first)
    name("Name it", "plum")
    expect(page.locator(".lesson")).to_have_text(["plum", "Pig", "Sweep", "lime", "Back"])
    tap(button(page, "Forget it"))
    expect(page.locator(".lesson img")).to_have_count(1)
    tap(button(page, "Delete"))
    expect(page.locator(".lesson img")).to_have_count(0)
