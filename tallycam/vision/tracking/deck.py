"""The number cards on a table, each read in the light of all the others."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tallycam.vision.cards import Card, Frame, Reading
from tallycam.vision.reading.colours import settle_by_colour
from tallycam.vision.tracking.designs import Designs
from tallycam.vision.tracking.tracks import Track
from tallycam.vision.tracking.verdicts import Verdicts

COLOURS_EVERY = 5.0  # seconds


class Deck:
    def __init__(self, bands: Sequence[range]) -> None:
        self.designs, self._bands = Designs(), bands
        self._coloured_at = -COLOURS_EVERY
        self._by_colour: dict[Track, Card] = {}

    def look_again(self) -> None:
        self._coloured_at = -COLOURS_EVERY

    def revise(
        self, frame: Frame, tracks: Sequence[Track], told: Mapping[int, Reading]
    ) -> dict[Track, tuple[Card, int | None]]:
        """Each card, with its design's number if that can be relied on."""
        designs = self.designs.sort(frame, tracks)
        for known in self.designs.known:
            known.told = told.get(known.number)
        verdicts = Verdicts(self.designs.known)
        judged = {track: verdicts.on(track.card, design) for track, design in designs.items()}
        cards = self._coloured(frame, {track: card for track, (card, _) in judged.items()})
        return {
            t: (cards[t], design.number if design else None) for t, (_, design) in judged.items()
        }

    def _coloured(self, frame: Frame, cards: Mapping[Track, Card]) -> dict[Track, Card]:
        """What colours settle is kept, since a hand may later hide the cards that proved it."""
        unsure = [track for track, card in cards.items() if not card.sure]
        self._by_colour = {t: card for t, card in self._by_colour.items() if t in unsure}
        arrived = any(track.since > self._coloured_at for track in unsure)
        if arrived or frame.time - self._coloured_at >= COLOURS_EVERY:
            self._coloured_at = frame.time
            in_view = {track: card for track, card in cards.items() if not track.hidden}
            settled = settle_by_colour(frame.image, list(in_view.values()), self._bands)
            pairs = zip(in_view, settled, strict=True)
            self._by_colour |= {track: card for track, card in pairs if card is not cards[track]}
        kept = self._by_colour.items()
        return {**cards} | {t: replace(card, corners=t.card.corners) for t, card in kept}
