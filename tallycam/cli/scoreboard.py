"""The live scoreboard of `watch`: how the game stands, the open question and the keys."""

from collections.abc import Iterator

from rich import box
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tallycam.cli.phrases import KEYS, TOTAL
from tallycam.engine import State
from tallycam.games.watcher import Watcher
from tallycam.language import Language, Phrase
from tallycam.table.family import family_of
from tallycam.table.notices import Ask, Choice

SPARE_KEYS = "xyzwv"


def keys_for(ask: Ask) -> dict[str, Choice]:
    """A card's value is typed as itself. Other choices are numbered."""
    if not any(_is_value(choice) for choice in ask.choices):
        return {str(number): choice for number, choice in enumerate(ask.choices, 1)}
    spare = iter(SPARE_KEYS)
    return {each.label.text() if _is_value(each) else next(spare): each for each in ask.choices}


def _is_value(choice: Choice) -> bool:
    return choice.label.text().removeprefix("-").isdecimal()


def scoreboard(watcher: Watcher, ask: Ask | None, typed: str, status: str) -> RenderableType:
    language, state = watcher.table.settings.language, watcher.table.state
    lines: list[RenderableType] = [
        Text(hint.text(language), "yellow") for hint in watcher.view.hints
    ]
    if ask is not None:
        more = len(watcher.questions) - 1
        lines.append(Text(ask.phrase.text(language) + f" (+{more})" * bool(more), "bold cyan"))
        lines.append(choices_of(ask, language, typed))
    if piles := family_of(state.setup.game).piles(state):
        status += f"   {piles.text(language)}"
    footer = Text(f"{status}\n{KEYS.text(language)}", "dim")
    return Group(_standing(state, language), *lines, footer)


def choices_of(ask: Ask, language: Language, typed: str = "") -> RenderableType:
    labels = {f"[{key}]": each.label.text(language) for key, each in keys_for(ask).items()}
    show = _drawn if "/layout/" in ask.id else "{} {}".format
    texts = [*map(show, labels, labels.values()), *[f"> {typed} ⏎"] * bool(typed)]
    return Columns([Text(text, "cyan") for text in texts], padding=(0, 3))


def _drawn(key: str, layout: str) -> str:
    """A layout is written as `3 8 2 . / 8 5 3 . / 4 6 0 .`"""
    rows = ("".join(f"{sign:>3}" for sign in row.split()) for row in layout.split("/"))
    return "\n".join([key, *rows])


def _standing(state: State, language: Language) -> Table:
    table = Table(box=box.ROUNDED)
    table.add_column()
    for name in state.setup.names:
        table.add_column(Text(name, "bold green" if name in state.winners else ""), justify="right")
    for heading, cells in _rows(state):
        table.add_row(*map(Text, [heading.text(language), *cells]))
    return table


def _rows(state: State) -> Iterator[tuple[Phrase, list[str]]]:
    yield from family_of(state.setup.game).board(state)
    yield TOTAL, [str(state.scores[name]) for name in state.setup.names]
