"""`allegra`: `knock` as its box has it."""

from dataclasses import replace

from tallycam.engine import knock

_RULES = replace(knock.BOX.defaults, double_finisher=True, must_keep_discard=True)
BOX = replace(knock.BOX, defaults=_RULES)
