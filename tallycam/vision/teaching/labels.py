"""The words of teaching: what a deck is called, and what a taught card is said to show."""

import re
import unicodedata
from dataclasses import dataclass, replace

from tallycam.errors import TallycamError
from tallycam.vision.cards import BACK, OTHER, Face, Reading

MAX_NAME = 40
MAX_LABEL = 400

_WORDS = r"[^\W_][\w '’.-]*"
_NAME = r"[^\W_][\w '’.,&+/()!?#-]*"
_NUMBER = re.compile(r"(?P<minus>minus[ _-]?|[-−–])?(?P<digits>\d{1,2})")
_PENALTY = re.compile(r"\+ ?\d{1,2}")
_COUNT = re.compile(r"(?P<kind>[^:]+):\s*(?P<count>\d{1,2})")
_SLAP = "slap:"


class DeckError(TallycamError):
    """A deck, or something meant for one, cannot be used."""


@dataclass(frozen=True, slots=True)
class Label:
    """Either all that a card shows, or only the one `kind` of symbol that is on it."""

    reading: Reading | None = None
    kind: str | None = None

    @classmethod
    def parse(cls, text: str) -> "Label":
        """`7`, `minus1` or `-1`, `back`, `banana`, `slap:pig` or `pig:2+sweep:5`, in any case."""
        text = _tidy(text[: MAX_LABEL + 1]).lower()
        if len(text) > MAX_LABEL:
            raise DeckError("a label has at most {most} characters", most=MAX_LABEL)
        if _PENALTY.fullmatch(text):
            raise DeckError(
                "{label} is not a label: teach a picture card as the points that it counts, "
                "such as 20, and a plain number without the plus",
                label=repr(text),
            )
        if number := _NUMBER.fullmatch(text):
            return cls(Reading.number(int(number["digits"]) * (-1 if number["minus"] else 1)))
        if text == Face.BACK:
            return cls(BACK)
        if text.startswith(_SLAP):
            return cls(Reading.slap(_kind(text.removeprefix(_SLAP))))
        if ":" in text:
            return cls(_counts(text))
        return cls(kind=_kind(text))

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds of symbol that it names."""
        reading = self.reading or BACK
        named = (self.kind, reading.symbol, *(kind for kind, _ in reading.counts))
        return tuple(kind for kind in named if kind and kind != OTHER)

    def with_kind_renamed(self, old: str, new: str) -> "Label":
        def renamed(kind: str | None) -> str | None:
            return new if kind == old else kind

        if self.reading is None:
            return Label(kind=renamed(self.kind))
        counts = tuple((new if kind == old else kind, n) for kind, n in self.reading.counts)
        return Label(replace(self.reading, counts=counts, symbol=renamed(self.reading.symbol)))

    def __str__(self) -> str:
        if self.reading is None:
            return str(self.kind)
        match self.reading.face:
            case Face.NUMBER:
                return str(self.reading.value)
            case Face.SLAP:
                return f"{_SLAP}{self.reading.symbol}"
            case Face.SYMBOLS:
                counted = [f"{kind}:{count}" for kind, count in self.reading.counts if count]
                return "+".join(counted) or f"{OTHER}:0"
            case face:
                return face.value


def parse_labels(text: str) -> list[Label]:
    """Labels between commas, where `minus1..11` stands for each value from one to the other."""
    labels = []
    for piece in text.split(","):
        ends = [Label.parse(end) for end in piece.split("..", 1)]
        if len(ends) == 2:
            first, last = (end.reading.value if end.reading else None for end in ends)
            if first is None or last is None:
                raise DeckError(
                    "{text} is not a range of values, such as 0..12", text=repr(piece.strip())
                )
            step = 1 if first <= last else -1
            ends = [Label(Reading.number(value)) for value in range(first, last + step, step)]
        labels += ends
    return labels


def deck_name(text: str) -> str:
    """The name as it is kept."""
    name = _tidy(text[: 4 * MAX_NAME])
    if len(name) > MAX_NAME or not _is_written_as(_NAME, name):
        raise DeckError(
            "{name} cannot name a deck: use up to {most} letters, digits, spaces and "
            "ordinary punctuation, and start with a letter or a digit",
            name=repr(name),
            most=MAX_NAME,
        )
    return name


def archive_name(name: str) -> str:
    """What to call the deck's exported file, on any system."""
    return re.sub("[/?]", "-", deck_name(name)) + ".zip"


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _is_written_as(pattern: str, text: str) -> bool:
    # To `re`, the vowel signs of scripts such as Devanagari are not letters.
    letters = "".join(c for c in text if not unicodedata.category(c).startswith("M"))
    return re.fullmatch(pattern, letters) is not None


def _kind(text: str) -> str:
    kind = text.strip()
    is_taken = kind in (Face.BACK, Face.SLAP, Face.UNKNOWN) or _NUMBER.match(kind)
    if is_taken or len(kind) > MAX_NAME or not _is_written_as(_WORDS, kind):
        raise DeckError(
            "{label} is not a label: use a value from minus99 to 99, back, "
            "or a symbol's name of up to {most} letters",
            label=repr(kind),
            most=MAX_NAME,
        )
    return kind


def _counts(text: str) -> Reading:
    counts: dict[str, int] = {}
    for piece in text.split("+"):
        count = _COUNT.fullmatch(piece.strip())
        if count is None or _kind(count["kind"]) in counts:
            raise DeckError(
                "{label} is not a label: write counts as in pig:2+sweep:5", label=repr(text)
            )
        counts[_kind(count["kind"])] = int(count["count"])
    present = tuple(kind for kind, count in counts.items() if count and kind != OTHER)
    return Reading.symbols(counts, present)
