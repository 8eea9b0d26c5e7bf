import codecs
import json
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tallycam.engine import Record
from tallycam.engine.records import EVENTS, MAX_BYTES, MAX_EVENTS
from tallycam.errors import TallycamError

FIXTURES = Path(__file__).parents[1] / "fixtures"
LUCKY, ALLEGRA = ((FIXTURES / name).read_text("utf-8") for name in ("lucky.json", "allegra.json"))


def with_events(*events, **changes):
    return json.dumps({**json.loads(LUCKY), "events": events, **changes})


def test_records_of_format_1_still_replay():
    lucky, allegra = Record.parse(LUCKY), Record.parse(ALLEGRA)
    later = Record.read(FIXTURES / "evening.json"), Record.read(FIXTURES / "expert.json")
    assert {event.type for each in (lucky, allegra, *later) for event in each.events} == set(EVENTS)
    assert [each.replay().scores for each in later] == [
        {"Ana": 77, "Cy": 12, "Ben": 0},
        {"Ana": 0, "Ben": 1},
    ]
    assert lucky.replay().to_json() == {
        "scores": {"Ana": 2, "Bénő": 6},
        "jackpot": 1,
        "deck": 54,
        "over": True,
        "winners": ["Bénő"],
    }
    assert allegra.replay().scores == {"Ana": 32, "Ben": 109}
    assert allegra.replay().layout.showing() == {"Ana": 6, "Ben": 12}


def test_the_manuals_records_give_the_results_that_it_shows():
    manual = (Path(__file__).parents[2] / "docs" / "reference.md").read_text("utf-8")
    blocks = re.findall(r"```json\n(.*?)```", manual, re.DOTALL)
    assert blocks
    for record, result in zip(blocks[::2], blocks[1::2], strict=True):
        assert Record.parse(record).replay().to_json() == json.loads(result)


@pytest.mark.parametrize("text", [LUCKY, ALLEGRA], ids=["lucky", "allegra"])
def test_events_are_written_as_they_were_read(text):
    assert json.loads(Record.parse(text).to_text())["events"] == json.loads(text)["events"]


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(LUCKY.encode("utf-8-sig"), id="BOM"),
        pytest.param("\ufeff" + LUCKY, id="BOM in text"),
        pytest.param(LUCKY.replace("\n", "\r\n").encode(), id="CRLF"),
        pytest.param(LUCKY.encode("utf-16"), id="UTF-16"),
        pytest.param(codecs.BOM_UTF16_BE + LUCKY.encode("utf-16-be"), id="UTF-16 BE"),
        pytest.param(LUCKY.encode("utf-16-le"), id="UTF-16 without BOM"),
        pytest.param(unicodedata.normalize("NFD", LUCKY), id="decomposed"),
        pytest.param(LUCKY.replace('["Bénő"', '[" BÉNŐ "'), id="player's case"),
        pytest.param(LUCKY.replace("pig", "PIG").replace("lucky", "Lucky"), id="words' case"),
        pytest.param(LUCKY.replace("type", "Type").replace("events", "EVENTS"), id="keys' case"),
        pytest.param(LUCKY.replace('["Bénő"', '["\uff22énő"'), id="full width"),
        pytest.param(LUCKY.replace(": 4", ": 4.0"), id="whole floats"),
        pytest.param(LUCKY.replace('"winner"', '"hands": null, "winner"'), id="nulls"),
    ],
)
def test_a_record_reads_the_same_however_it_was_saved(content):
    assert Record.parse(content) == Record.parse(LUCKY)


def test_options_numbers_and_events_may_be_left_out():
    record = Record.parse('{"format": 1, "game": "lucky", "players": ["Ana", {"name": "Ben"}]}')
    assert record.setup.players[1].numbers == (2, 4, 6, 8)
    assert record.replay().deck == 63


BAD = {
    "the record is empty": b" \n",
    "not text in UTF-8": b"\x89PNG\r\n",
    "not valid JSON at line 2": LUCKY[:80],
    "nested too deeply": "[" * 100_000,
    "far too long": "9" * 5000,
    "larger than 16 MB": b"0" * (MAX_BYTES + 1),
    "events has more than 20,000": with_events(*[{}] * (MAX_EVENTS + 1)),
    "hands has more than 100": with_events({"type": "settle", "hands": ["Ana"] * 101}),
    "more than 200 characters": with_events(game="k" * 201),
    "must be an object, not a list": "[]",
    "not a game record": "{}",
    "newer format": '{"format": 2, "anything": "else"}',
    "format must be 1": with_events(format=0),
    "format must be a whole number, not true": with_events(format=True),
    'the record lacks "players"': '{"format": 1, "game": "lucky"}',
    "no field of the record called 'option'": with_events(option={}),
    "no lucky option called 'free'": with_events(options={"free": True}),
    '"game" is given twice': '{"game": "lucky", "game": "knock"}',
    '"pig" is given twice': with_events({"type": "reveal", "counts": {"pig": 1, "Pig": 2}}),
    "event 1 must be an object, not 3": with_events(3),
    "event 1: type must be text, not null": with_events({}),
    "event 1: there is no event called 'flip'": with_events({"type": "flip"}),
    r'\(reveal\): counts\["pig"\] must be a whole number, not true': with_events(
        {"type": "reveal", "counts": {"pig": True}}
    ),
    "not 1.5": with_events({"type": "set_pile", "cards": 1.5}),
    "not NaN": with_events({"type": "set_pile", "cards": float("nan")}),
    "much smaller": with_events({"type": "set_pile", "cards": 1e300}),
    r'not "\\ud800"': with_events({"type": "set_pile", "cards": "\ud800"}),
    "no field of the event called 'grab'": with_events({"type": "settle", "grab": []}),
    r'grabs\[0\] lacks "target"': with_events({"type": "settle", "grabs": [{"player": "Ana"}]}),
    "no player called 'Zoe': choose from Ana": with_events(
        {"type": "reveal", "slap": "pig"}, {"type": "settle", "winner": "Zoe"}
    ),
    r"event 1 \(settle\): there is no revealed card": with_events({"type": "settle"}),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_record_is_refused_with_its_cause(cause):
    with pytest.raises(TallycamError, match=cause):
        Record.parse(BAD[cause]).replay()


WORDS = st.sampled_from([*EVENTS, "Ana", "Ben", "pig", "?", "x", "type", "knock", "draw"])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 13) | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)


def slots(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from slots(node[key])


@settings(max_examples=400)
@given(st.sampled_from([LUCKY, ALLEGRA]), st.randoms(use_true_random=True), JSON | st.text())
def test_any_value_anywhere_is_refused_or_else_survives_a_round_trip(text, rng, value):
    data = json.loads(text)
    node, key = rng.choice(list(slots(data)))
    node[key] = value
    with suppress(TallycamError):
        record = Record.parse(json.dumps(data))
        state = record.replay()
        assert Record.parse(record.to_text().encode()).replay() == state


@given(st.binary())
def test_any_bytes_are_refused_with_a_message(content):
    with pytest.raises(TallycamError):
        Record.parse(content)
