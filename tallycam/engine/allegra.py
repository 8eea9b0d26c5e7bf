"""`allegra`: `knock` as its box has it."""

from dataclasses import replace

from tallycam.engine import knock
from tallycam.engine.setup import Options

BOX = replace(knock.BOX, defaults=Options(double_finisher=True, must_keep_discard=True))
