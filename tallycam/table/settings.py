"""How a game is watched and announced. Saved with the game, but no part of its record."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from tallycam.language import Language
from tallycam.table.announcer import SayMode


@dataclass(frozen=True)
class Settings:
    language: Language = Language.ENGLISH
    say: SayMode = SayMode.REFEREE
    deck: str | None = None
    """The name of a taught deck."""
    seats: Mapping[str, float] | None = None
    """Each player's bearing, where somebody has set them."""
    camera: str | None = None
    """The name of a camera on this computer."""
    screen: str | None = None
    """The browser that sends the frames."""
    mirror: bool = False

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Settings":
        """Settings that a later version may have added are passed over."""
        saved = cls(**{each.name: data[each.name] for each in fields(cls) if each.name in data})
        return replace(saved, language=Language(saved.language), say=SayMode(saved.say))
