"""From how well a card's symbols fit the taught kinds to the chance of each name.

How closely a true print fits depends on the photo and on the lesson. So a symbol is taken for an
untaught figure if it fits badly by the standard of its own card, and nothing else explains that.
"""

from collections.abc import Sequence

import numpy as np

from tallycam.models.runtime import Floats, sigmoid, softmax
from tallycam.vision.teaching.maps import as_floats
from tallycam.vision.teaching.spotting import Symbol

_FLOOR = 0.005
_SHARPNESS = 5
_USUAL_FIT, _POOR_FIT = -3.4, -2.3
"""Logarithms of a true print's misfit."""
_USUAL_UNLIKENESS = 0.1
_MOST_UNEVENNESS = 0.15


def name_chances(symbols: Sequence[Symbol]) -> Floats:
    """A row for each symbol and a column for each name, of which the last is `other`."""
    fits = np.log(as_floats([symbol.misfits for symbol in symbols]) + _FLOOR)
    # Even the best print fits a poor lesson poorly, and half of that is forgiven.
    chances = softmax(-_SHARPNESS * (fits - np.minimum(fits.min(axis=0), _POOR_FIT) / 2))
    untaught = sigmoid(_log_odds_of_untaught(symbols, fits.min(axis=1), fits.argmin(axis=1)))
    chances *= 1 - untaught[:, None]
    chances[:, -1] += untaught
    return chances


def _log_odds_of_untaught(symbols: Sequence[Symbol], fits: Floats, names: np.ndarray) -> Floats:
    """The weights are a logistic regression's, on generated decks."""
    # Each symbol is held against the others, and most of all against those that fit well.
    others = as_floats(np.exp(2 * (_USUAL_FIT - fits)) * (1 - np.eye(len(fits))))
    namesakes = others * (names[:, None] == names)
    on_card = _averaged(fits, others, _USUAL_FIT, 0.1)
    cutouts = [symbol.cutout for symbol in symbols]
    strengths = np.log([cutout.strength + 1e-6 for cutout in cutouts])
    return as_floats(
        -3.1
        + 4.4 * fits
        - 1.6 * _averaged(fits, namesakes, on_card, 0.02)
        - 0.9 * on_card
        + 1.8 * _unlikeness(symbols, namesakes)
        - 0.8 * np.log([cutout.crowding + 0.01 for cutout in cutouts])
        - 5.2 * np.minimum([cutout.unevenness for cutout in cutouts], _MOST_UNEVENNESS)
        - 3.8 * np.maximum(np.median(strengths) - strengths, 0)
    )


def _unlikeness(symbols: Sequence[Symbol], namesakes: Floats) -> Floats:
    """To its namesakes, in the counter's eyes. Its likenesses hold within one photo only."""
    known = [index for index, symbol in enumerate(symbols) if symbol.mark.likeness]
    unlikeness = np.zeros(len(symbols), np.float32)
    if known:
        vectors = as_floats([symbols[index].mark.likeness for index in known])
        apart = np.log((1.02 - vectors @ vectors.T) / _USUAL_UNLIKENESS)
        unlikeness[known] = _averaged(apart, namesakes[np.ix_(known, known)], 0, 0.02)
    return unlikeness


def _averaged(values: Floats, weights: Floats, prior: Floats | float, say: float) -> Floats:
    """A weighted mean for each row of `weights`, in which `prior` has a small say."""
    return as_floats(((weights * values).sum(axis=1) + say * prior) / (weights.sum(axis=1) + say))
