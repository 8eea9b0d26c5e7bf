"""Six players on a small phone and on a small laptop, in the language with the longest words."""

from random import Random

import pytest
from playwright.sync_api import expect

from tallycam.vision.sources.photos import encode_jpeg
from tests.api import tables
from tests.api.browser.hands import button, give_photo, tap

NAMES = ["Grandma", "Grandpa", "Maximilian", "Zsófia", "Ben", "Anneliese"]
SCREENS = [(360, 640), (1366, 768)]
FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter(
    (each) => each.checkVisibility()).map((each) => [each, each.getBoundingClientRect()]);
  const small = all("button, a, select, summary, .key").filter(
    ([, box]) => Math.min(box.width, box.height) < 43.9);
  const broken = all("bdi").filter(([name]) => {
    const letters = document.createRange();
    letters.selectNodeContents(name);
    return letters.getClientRects().length > 1 || name.scrollWidth > name.clientWidth + 1;
  });
  const wide = all("main, main :not(svg *)").filter(([, box]) => box.right > innerWidth + 1);
  return [...small, ...broken, ...wide].map(([each]) => each.outerHTML.slice(0, 100));
}"""
UNCOVERED = """(element) => {
  const { left, top, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}"""


def expect_legible(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector).first).to_be_visible()
        assert page.locator(selector).first.evaluate(UNCOVERED), selector
    assert page.evaluate(FAULTS) == []


@pytest.mark.parametrize(("width", "height"), SCREENS)
def test_what_matters_is_in_view_without_scrolling(server, open_screen, width, height):
    with server.client() as client:
        lucky, rounds = (tables.Seat.at_new(client, game, NAMES) for game in ("lucky", "knock"))
        lucky.play(*tables.card(1, 2, 3, ("Grandma", "mushroom"), ("Grandpa", "pig")))
        rounds.play({"type": "type_round", "sums": dict.fromkeys(NAMES, 108)})
        page = open_screen(server.address, locale="de", viewport={"width": width, "height": height})
        expect_legible(page, ".welcome button", ".go .main")

        page.goto(f"{server.address}/#/table/1")
        expect_legible(page, ".chore", ".pad .key", ".tile:last-child")
        lucky.play(tables.card(1, 2, 3)[0])
        expect_legible(page, "[data-key=settle]")
        tap(page.get_by_role("radio", name="Punkte"))
        expect_legible(page, ".sheet .button")

    page.goto(f"{server.address}/#/table/2")
    expect_legible(page, ".next-round .main", "h1 small")
    tap(page.get_by_role("radio", name="Punkte"))
    expect_legible(page, ".sheet .button", ".sheet tfoot td")
    expect(page.locator(".chart .initial")).to_have_text(["Gm", "Gp", "M", "Z", "B", "A"])
    tap(page.get_by_role("radio", name="Spiel"))
    tap(button(page, "Ein Foto pro Person"))
    expect_legible(page, ".draft .main.big")


def test_six_hands_and_a_photo_of_six_grids(server, open_screen):
    grids = [tuple(Random(seat).sample(range(12), 12)) for seat in range(6)]
    with server.client() as client:
        tables.Seat.at_new(client, "uno", NAMES).change("PUT", "/hands/0/out")
        tables.Seat.at_new(client, "knock", NAMES)

    def expect_on_each_screen(*selectors):
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            expect_legible(page, *selectors)

    page = open_screen(server.address, "/#/table/1", locale="de")
    expect_on_each_screen(".hands-verdict .main")
    page.goto(f"{server.address}/#/table/2")
    photo = encode_jpeg(tables.table_picture(grids[:3], grids[3:]))
    give_photo(page.locator(".next-round"), photo)
    expect_on_each_screen(".draft .main.big", *(f"[data-key='owner {name}']" for name in NAMES))
