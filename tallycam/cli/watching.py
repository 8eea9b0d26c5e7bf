"""The work of `tallycam watch`: frames go to the watcher, and its notices to the audience."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import click

from tallycam.cli.audience import Audience, Players
from tallycam.cli.terminal import complain
from tallycam.errors import TallycamError
from tallycam.games.keeping import Keeper
from tallycam.games.watcher import Watcher
from tallycam.table import phrases
from tallycam.table.notices import Notice, Say, ScoresNotice
from tallycam.table.speech import Speaker
from tallycam.table.table import Table
from tallycam.vision.annotate import INK, annotate, draw_tag
from tallycam.vision.cards import Frame, Sighting
from tallycam.vision.sources.photos import encode_jpeg, load_photo
from tallycam.vision.sources.playlist import Playlist
from tallycam.vision.sources.recording import VideoWriter

RECORDED_SIDE = 1280
KEPT_QUALITY = 95
AFTER_THE_END = 3.0  # seconds for which a live source is still watched, for a late grab


class Session:
    def __init__(self, table: Table, sources: Sequence[str]) -> None:
        self._table, self._watcher = table, Watcher(table)
        self._playlist = Playlist(sources, self._report, self._tell_of_outage)
        self._audience: Audience | None = None
        self.used_everything = True

    def run(self, *, speak: bool, record: Path | None, keep: Path | None, as_json: bool) -> None:
        table = self._table
        keeper = keep and Keeper(keep, table.record(), table.length, table.settings)
        with ExitStack() as stack:
            voice = stack.enter_context(Speaker(self._table.settings.language)) if speak else None
            audience = self._audience = self._seat(stack, voice, as_json)
            stack.callback(self._playlist.close)
            if self._table.length:
                audience.tell([ScoresNotice(self._table.state.scores)])
            recorder, last_in_play = None, 0.0
            for frame in self._playlist:
                audience.advance(frame.time, self._playlist.end)
                audience.tell(
                    self._see_and_keep(frame, keeper) if keeper else self._watcher.see(frame)
                )
                if record is not None:
                    recorder = recorder or stack.enter_context(VideoWriter(record))
                    recorder.write(self._annotated(frame))
                if not self._is_watched_in_vain(audience):
                    last_in_play = frame.time
                elif frame.time - last_in_play > AFTER_THE_END:
                    break
            audience.tell(self._watcher.finish())
            audience.wait_for_answers()

    def _see_and_keep(self, frame: Frame, keeper: Keeper) -> list[Notice]:
        """The referee gets the very pixels that are kept, so that it will rule the same on them."""
        jpeg = encode_jpeg(frame.image, KEPT_QUALITY)
        notices = self._watcher.see(replace(frame, image=load_photo(jpeg)))
        keeper.keep((jpeg, self._watcher.observation, frame.first), self._watcher.seats)
        return notices

    def _seat(self, stack: ExitStack, voice: Speaker | None, as_json: bool) -> Audience:
        if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
            players = Players(self._watcher, voice, as_json, self._playlist.close)
            return stack.enter_context(players.seated())
        return Audience(self._watcher, voice, as_json)

    def _is_watched_in_vain(self, audience: Audience) -> bool:
        """A camera never ends, and without a keyboard nobody can undo the game's end."""
        is_live = self._playlist.playing is not None and self._playlist.playing.live
        return is_live and self._table.finished and not isinstance(audience, Players)

    def _annotated(self, frame: Frame) -> Frame:
        sighting = Sighting(self._watcher.view.cards)
        image = annotate(
            (self._watcher.frame or frame).image,
            sighting,
            max_side=RECORDED_SIDE,
            language=self._table.settings.language,
        )
        scores = phrases.listed(self._table.state.scores).text(self._table.settings.language)
        draw_tag(image, scores, (0, 0), len(image) / 24, INK)
        return Frame(image, frame.time)

    def _report(self, error: TallycamError) -> None:
        self.used_everything = False
        complain(error)

    def _tell_of_outage(self, lost: bool) -> None:
        if self._audience is not None:
            self._audience.tell([Say(phrases.PICTURE_LOST if lost else phrases.PICTURE_BACK)])


def say_how_to_go_on(table: Table) -> None:
    going_on = "" if table.state.over else f" To go on: tallycam watch SOURCE --id {table.id}"
    click.echo(f"Saved as game {table.id}.{going_on}", err=True)
