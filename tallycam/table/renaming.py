"""Mending players' names, all through a game."""

from collections.abc import Mapping

from tallycam.engine import RuleError
from tallycam.language import Phrase
from tallycam.table.log import Lasts
from tallycam.table.table import Table


def rename(table: Table, names: Mapping[str, str], *, revision: int | None = None) -> None:
    """Each new name stands under the old one."""
    with table.lock:
        record = table.record()
        mended = record.renamed(names)
        if mended == record:
            return
        # Drafts and questions speak of the old names, and would be lost.
        drafting = any(note.lasts in (Lasts.STEP, Lasts.PLACE) for note in table.notes.values())
        if drafting or table.questions:
            raise RuleError("first finish what is being scored, and answer the open questions")
        table.rewrite(mended, Phrase("the change of names"), revision=revision)
