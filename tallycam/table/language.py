"""Short texts that exist in every language, and the little grammar that filling them in needs."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum


class Language(StrEnum):
    ENGLISH = "en"
    PORTUGUESE = "pt"
    HUNGARIAN = "hu"


_AND = {Language.ENGLISH: "and", Language.PORTUGUESE: "e", Language.HUNGARIAN: "és"}
# From one to ten, as they stand before the word for "card", which is feminine in Portuguese.
_WORDS = {
    Language.ENGLISH: "one two three four five six seven eight nine ten",
    Language.PORTUGUESE: "uma duas três quatro cinco seis sete oito nove dez",
    Language.HUNGARIAN: "egy két három négy öt hat hét nyolc kilenc tíz",
}


@dataclass(frozen=True)
class Phrase:
    """A text with blanks. Call it to fill them: `PAYS(name="Ben", cards=3).text(language)`.

    A blank takes text, a number, a phrase, or a tuple of those, which reads "Ana, Ben and Cy".
    `{cards:words}` spells a small number of cards out, and `{names:wins|win}` picks the singular
    or the plural by a number or by a tuple's length. What fills a blank is never interpreted.
    """

    en: str
    pt: str
    hu: str
    blanks: Mapping[str, "Filling"] = field(default_factory=dict, hash=False)

    def __call__(self, **blanks: "Filling") -> "Phrase":
        return replace(self, blanks=blanks)

    @classmethod
    def literal(cls, text: str | int) -> "Phrase":
        """A name or a number, which is the same in every language."""
        return cls("{text}", "{text}", "{text}")(text=text)

    @classmethod
    def joined(cls, phrases: Iterable["Phrase"], separator: str = "; ") -> "Phrase":
        parts = {f"part{index}": phrase for index, phrase in enumerate(phrases)}
        template = separator.join(f"{{{name}}}" for name in parts)
        return cls(template, template, template, parts)

    def text(self, language: Language = Language.ENGLISH) -> str:
        template: str = getattr(self, language)
        return template.format_map({n: _Blank(each, language) for n, each in self.blanks.items()})


Filling = str | int | Phrase | tuple[str | int | Phrase, ...]


@dataclass(frozen=True)
class _Blank:
    filling: Filling
    language: Language

    def __format__(self, spec: str) -> str:
        filling, language = self.filling, self.language
        if "|" in spec:
            singular, plural = spec.split("|")
            count = len(filling) if isinstance(filling, tuple) else filling
            return singular if count in (1, -1) else plural
        if isinstance(filling, Phrase):
            return filling.text(language)
        if isinstance(filling, tuple):
            *others, last = (format(_Blank(each, language)) for each in filling)
            return f"{', '.join(others)} {_AND[language]} {last}" if others else last
        words: dict[object, str] = dict(enumerate(_WORDS[language].split(), 1))
        return words[filling] if spec == "words" and filling in words else str(filling)
