"""Real Chromium, with a generated film for its camera."""

import os
import shutil
import time

import cv2
import numpy as np

QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-gpu",
)
NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
SIZE = (1280, 720)
EPOCH = 1_800_000_000
PATIENCE_MS = 120_000  # Only ever spent on a test that fails.

# The capture pipeline may still hold a picture or two from before the file changed.
FRESH_PICTURE = """async () => {
  const video = document.querySelector(".viewfinder video");
  for (let n = 0; n < 3; n++) await new Promise((shown) => video.requestVideoFrameCallback(shown));
}"""


def find_chromium():
    return os.environ.get("TALLYCAM_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright, camera):
    fake = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream")
    flags = [*QUIET, *fake, f"--use-file-for-fake-video-capture={camera.path}"]
    return playwright.chromium.launch(executable_path=find_chromium(), args=flags)


class Camera:
    """A video of one frame, which Chromium reads again and again, and which we rewrite."""

    _HEADER = "YUV4MPEG2 W{} H{} F20:1 Ip A1:1 C420jpeg\nFRAME\n".format(*SIZE).encode()

    def __init__(self, path):
        self.path = path
        path.touch()
        self.show(np.full((2, 2, 3), 90, np.uint8))

    def show(self, image):
        planes = cv2.cvtColor(cv2.resize(image, SIZE), cv2.COLOR_BGR2YUV_I420)
        with self.path.open("r+b") as file:
            file.write(self._HEADER + planes.tobytes())


class Projector:
    """Plays a film to a page's camera at the page's own pace, however loaded the machine is.

    The page sends one frame at a time. Its request is held while the camera and the page's clock
    move on, so that it then sends each frame of the film once, at an even rate.
    """

    def __init__(self, page, camera, film):
        self._page, self._camera, self._film = page, camera, film
        self._studio = film.studio()
        self._held = []
        self._clock = EPOCH
        self.position = 0.0
        camera.show(self._studio.picture(0))
        page.clock.set_fixed_time(EPOCH)
        page.route("**/frames?*", lambda route: self._held.append(route))

    def play(self, until, rate=None):
        rate = rate or self._film.shot.rate
        while self.position < until:
            self._show(min(self.position + 1 / rate, until), 1 / rate)

    def hold(self, seconds, unless=lambda: False, rate=3):
        """Nobody moves."""
        for _ in range(seconds * rate):
            if unless():
                return
            self._show(self.position, 1 / rate)

    def _show(self, position, seconds):
        route = self._next_request()
        self.position, self._clock = position, self._clock + seconds
        self._camera.show(self._studio.picture(position))
        self._page.locator(".viewfinder video").wait_for()
        self._page.evaluate(FRESH_PICTURE)
        self._page.clock.set_fixed_time(self._clock)
        route.continue_()
        assert route.request.response().status == 204

    def reload(self):
        self._next_request()
        self._page.reload()

    def _next_request(self):
        # Not by the "request" event, which can pass before the route's handler is called.
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not self._held:
            assert time.monotonic() < deadline, "the page sends no more frames"
            self._page.wait_for_timeout(2)  # Lets Playwright call the handler.
        return self._held.pop()
