import csv
from pathlib import Path

import pytest

from tallycam.engine import Record, Setup
from tallycam.engine.rounds import ScoreRound, TypeRound
from tallycam.table.export import score_sheet, to_csv
from tallycam.table.table import Table
from tests.engine.grids import grids, only


def test_a_lucky_sheet_has_a_row_for_each_card_and_recount():
    table = Table.from_record(Record.read(Path(__file__).parents[1] / "fixtures" / "lucky.json"))
    headings, first, slap, *_, recount, total = score_sheet(table.snapshot())
    assert headings == [
        "card",
        "mushroom",
        "pig",
        "sweep",
        "slap",
        "Ana",
        "Bénő",
        "jackpot",
        "deck",
    ]
    assert first == [1, 4, 5, 3, "", 1, 0, 1, 61]
    assert slap == [2, "", "", "", "pig", 1, 2, 0, 60]
    assert (recount[0], total) == ("recount", ["total", "", "", "", "", 2, 6, 1, 54])


def test_a_negative_score_stays_a_number_and_an_open_one_stays_blank():
    table = Table.start(Setup.of("knock", ["Ana", "Ben"]))
    table.apply(TypeRound({"Ana": -3, "Ben": 0}, "Ana"))
    table.apply(ScoreRound(grids(only(1), only("x")), unscored=("Ben",)))
    assert to_csv(table.snapshot()).splitlines() == [
        '"round","Ana","Ben","finisher"',
        '1,-3,0,"Ana"',
        '2,1,"",""',
        '"total",-2,0,""',
    ]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("+1", "'+1"),
        ("-Ana", "'-Ana"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("\uff1d1", "'\uff1d1"),
        ("a;=1+1", "a;'=1+1"),
        ('Ana, "Jr"', 'Ana, "Jr"'),
    ],
)
def test_a_name_is_never_a_formula(name, cell):
    table = Table.start(Setup.of("knock", [name, "Ben"]))
    table.apply(TypeRound({name: 1, "Ben": 2}, name))
    headings, first, _ = csv.reader(to_csv(table.snapshot()).splitlines())
    assert headings[1] == first[-1] == cell
