"""Scoring a card reader against a truth file."""

from tallycam.datasets.evaluation.misses import MissAlbum
from tallycam.datasets.evaluation.scoring import Read, Tally, Verdict, evaluate, judge, summary
from tallycam.datasets.evaluation.truth import TruthCard, TruthPhoto, load_truth

__all__ = [
    "MissAlbum",
    "Read",
    "Tally",
    "TruthCard",
    "TruthPhoto",
    "Verdict",
    "evaluate",
    "judge",
    "load_truth",
    "summary",
]
