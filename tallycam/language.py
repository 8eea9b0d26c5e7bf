"""Texts for people: English in the source, and one gettext catalogue for each other language."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

LOCALES = Path(__file__).parent / "locales"

_BLANK = re.compile(r"\{(\w+)(?::([^{}]*))?\}")


class Language(StrEnum):
    """English, and a member for each catalogue: `Language("de")`."""

    ENGLISH = "en"
    vars().update({file.stem.upper(): file.stem for file in sorted(LOCALES.glob("*.po"))})


@cache
def translations(language: Language) -> Mapping[str, str]:
    """By their English, which gettext's U+0004 parts from any context before it."""
    if language == "en":
        return {}
    import polib  # English starts without it.

    entries = polib.pofile(str(LOCALES / f"{language}.po")).translated_entries()
    return {_key(entry.msgid, entry.msgctxt): entry.msgstr for entry in entries}


def _key(english: str, context: str | None) -> str:
    return f"{context}\x04{english}" if context else english


@dataclass(frozen=True)
class Phrase:
    """A text with blanks. Call it to fill them: `PAYS(name="Ben", cards=3).text(language)`.

    A blank takes text, a number, a phrase, or a tuple of those, which reads "Ana, Ben and Cy".
    `{cards:words}` spells a small number of cards out, and `{names:wins|win}` picks the singular
    or the plural by a number or by a tuple's length. What fills a blank is never interpreted.
    """

    english: str
    context: str | None = None
    """Tells two meanings of the same English apart."""
    blanks: Mapping[str, "Filling"] = field(default_factory=dict, hash=False)

    def __call__(self, /, **blanks: "Filling") -> "Phrase":
        return replace(self, blanks=blanks)

    @classmethod
    def literal(cls, text: str | int) -> "Phrase":
        """A name or a number, which is the same in every language."""
        return cls("{text}")(text=text)

    @classmethod
    def joined(cls, phrases: Iterable["Phrase"], separator: str = "; ") -> "Phrase":
        parts = {f"part{index}": phrase for index, phrase in enumerate(phrases)}
        return cls(separator.join(f"{{{name}}}" for name in parts))(**parts)

    def text(self, language: Language = Language.ENGLISH) -> str:
        def fill(blank: re.Match[str]) -> str:
            name, form = blank.groups("")
            return _filled(self.blanks[name], form, language) if name in self.blanks else blank[0]

        template = translations(language).get(_key(self.english, self.context), self.english)
        return _BLANK.sub(fill, template)

    def to_json(self) -> dict[str, Any]:
        """It holds its own English, so it can still be shown after the source was reworded."""
        blanks = {name: _to_json(filling) for name, filling in self.blanks.items()}
        fields = {"english": self.english, "context": self.context, "blanks": blanks}
        return {name: value for name, value in fields.items() if value not in (None, {})}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Phrase":
        blanks = {name: _from_json(each) for name, each in data.get("blanks", {}).items()}
        return cls(data["english"], data.get("context"), blanks)


Filling = str | int | Phrase | tuple["Filling", ...]

_AND = Phrase("{others} and {last}")
_WORDS = Phrase("one two three four five six seven eight nine ten", "numbers of cards, spoken")


def _filled(filling: Filling, form: str, language: Language) -> str:
    if "|" in form:
        singular, plural = form.split("|")
        count = len(filling) if isinstance(filling, tuple) else filling
        return singular if count in (1, -1) else plural
    if isinstance(filling, Phrase):
        return filling.text(language)
    if isinstance(filling, tuple):
        *others, last = [_filled(each, "", language) for each in filling] or [""]
        return _AND(others=", ".join(others), last=last).text(language) if others else last
    if form == "words":
        words: dict[object, str] = dict(enumerate(_WORDS.text(language).split(), 1))
        return words.get(filling, str(filling))
    return str(filling)


def _to_json(filling: Filling) -> Any:
    if isinstance(filling, tuple):
        return [_to_json(each) for each in filling]
    return filling.to_json() if isinstance(filling, Phrase) else filling


def _from_json(data: Any) -> Filling:
    if isinstance(data, list):
        return tuple(map(_from_json, data))
    return Phrase.from_json(data) if isinstance(data, dict) else data
