import itertools
import os
import re
import subprocess
import sys
import threading
import time
from fractions import Fraction
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from unittest.mock import Mock

import av
import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from cv2_enumerate_cameras import CameraInfo

from tallycam.cli.app import app
from tallycam.errors import TallycamError
from tallycam.vision.cards import Frame
from tallycam.vision.sources import cameras, live, video
from tallycam.vision.sources.live import LiveSource
from tallycam.vision.sources.photos import encode_jpeg, save_jpeg
from tallycam.vision.sources.playlist import Playlist, open_source
from tallycam.vision.sources.recording import VideoWriter

COLON = "" if sys.platform == "win32" else ":"  # Windows allows none in a name.


def picture(shade=0):
    """Red at the top left, so that any turn or swap of colours shows."""
    image = np.full((96, 128, 3), shade, np.uint8)
    image[:48, :64] = 0, 0, 255
    return image


def is_upright(image):
    return image.shape == (96, 128, 3) and np.allclose(image[20, 20], (0, 0, 255), atol=30)


def film(path, times, codec="libx264", rotation=0):
    with av.open(str(path), "w", options={"movflags": "faststart"}) as container:
        stream = container.add_stream(codec, rate=30, options={"x265-params": "log-level=none"})
        stream.codec_context.time_base = Fraction(1, 1000)
        stream.set_display_rotation(rotation)
        stream.height, stream.width = (128, 96) if rotation else (96, 128)
        for index, at in enumerate(times):
            stored = np.ascontiguousarray(np.rot90(picture(index * 2 % 200), -rotation // 90))
            frame = av.VideoFrame.from_ndarray(stored, format="bgr24")
            frame.pts, frame.time_base = round(at * 1000), Fraction(1, 1000)
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return str(path)


def photo(path, shade=0):
    save_jpeg(picture(shade), path)
    return str(path)


@pytest.fixture
def phone():
    """A phone's MJPEG stream on loopback. Clearing `flowing` makes it stall."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.connections += 1
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            jpeg = encode_jpeg(picture())
            head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
            try:
                while not stopped.wait(0.01):
                    if server.flowing:
                        self.wfile.write(head + jpeg + b"\r\n")
            except OSError:
                pass

        def log_message(self, *_):
            pass

    stopped = threading.Event()
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.flowing, server.connections = True, 0
    server.url = f"http://127.0.0.1:{server.server_port}/video"
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    yield server
    stopped.set()
    server.shutdown()
    server.server_close()


@pytest.fixture
def plugged(monkeypatch):
    """The cameras by number. No test machine has one, so the driver is stood in for."""
    devices = {0: "Built-in Camera", 2: "Table Camera"}

    class Capture:
        def __init__(self, number, _backend):
            self.number = number

        def isOpened(self):  # noqa: N802
            return self.number in devices

        def read(self):
            time.sleep(0.01)
            return self.number in devices, picture(self.number * 10)

        def set(self, *_):
            pass

        release = set

    def listed(backend):
        return [CameraInfo(n, name, "", None, None, backend) for n, name in devices.items()]

    def capture(source, *options, real=cv2.VideoCapture):
        return (Capture if isinstance(source, int) else real)(source, *options)

    monkeypatch.setattr(cv2, "VideoCapture", capture)
    monkeypatch.setattr(cameras, "enumerate_cameras", listed)
    monkeypatch.setattr(cameras, "BACKEND", cv2.CAP_V4L2)
    return devices


@pytest.fixture(params=["photo", "odd photo", "video", "hevc", "90", "270", "stream", "camera"])
def source(request, tmp_path):
    steady = [i / 10 for i in range(10)]
    makers = {
        "photo": lambda: photo(tmp_path / "Fotó 1.JPG"),
        "odd photo": lambda: photo(tmp_path / "no suffix"),
        "video": lambda: film(tmp_path / f"a{COLON} vídeo.MP4", steady),
        "hevc": lambda: film(tmp_path / "a.mov", steady, "libx265"),
        "90": lambda: film(tmp_path / "a.mp4", steady, rotation=90),
        "270": lambda: film(tmp_path / "a.mp4", steady, rotation=-90),
        "stream": lambda: request.getfixturevalue("phone").url,
        "camera": lambda: request.getfixturevalue("plugged") and "table",
    }
    return open_source(makers[request.param]())


def test_every_source_gives_upright_frames_on_a_clock_from_zero_until_closed(source):
    frames = iter(source)
    first = list(itertools.islice(frames, 5))
    source.close()
    assert list(frames) == []
    assert len(first) == 5 and first[0].time == 0
    assert all(a.time < b.time for a, b in itertools.pairwise(first))
    assert all(is_upright(frame.image) and frame.image.flags.c_contiguous for frame in first)
    assert (source.duration is None) == source.live


def test_a_variable_frame_rate_keeps_its_times(tmp_path):
    times = [0, 0.033, 0.1, 0.5, 0.54, 2]
    frames = open_source(film(tmp_path / "a.mp4", times))
    assert [frame.time for frame in frames] == pytest.approx(times, abs=0.001)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi"])
def test_a_video_cut_short_gives_what_it_has_and_says_so(tmp_path, name):
    path, errors = tmp_path / name, []
    film(path, [i / 10 for i in range(90)], "mpeg4")
    assert (len(list(Playlist([str(path)], errors.append))), errors) == (90, [])
    content = path.read_bytes()
    pictures = [found.start() for found in re.finditer(b"\0\0\1\xb6", content)]
    path.write_bytes(content[: pictures[-45]])
    assert len(list(Playlist([str(path)], errors.append))) == 45
    assert "cut short" in str(*errors)


def test_a_trimmed_video_is_not_taken_for_one_cut_short(tmp_path):
    """Trimming keeps the frames before the new start, and only marks them as not to be shown."""
    path = tmp_path / "a.mp4"
    film(path, [i / 10 for i in range(-30, 20)])
    path.write_bytes(path.read_bytes() + b"a phone's own trailer")
    assert [frame.time for frame in open_source(str(path))][-1] == pytest.approx(1.9)


def test_damage_in_the_middle_is_passed_over_in_silence(tmp_path, capfd):
    path = tmp_path / "a.mp4"
    film(path, [i / 10 for i in range(60)])
    content = path.read_bytes()
    middle = (content.index(b"mdat") + 2 * len(content)) // 3
    path.write_bytes(content[:middle] + b"\xff" * 150 + content[middle + 150 :])
    times = [frame.time for frame in open_source(str(path))]
    assert len(times) < 60 and times[-1] == pytest.approx(5.9)
    assert capfd.readouterr().err == ""


def test_a_film_without_times_gets_a_steady_clock(tmp_path):
    path = tmp_path / "a.mjpeg"
    path.write_bytes(encode_jpeg(picture()) * 30)
    bare = film(tmp_path / "a.h264", [i / 10 for i in range(30)])
    for name in (str(path), bare):
        times = [frame.time for frame in open_source(name)]
        assert times == pytest.approx([i / 25 for i in range(30)])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_name_that_is_not_utf_8(tmp_path):
    path = tmp_path / os.fsdecode(b"v\xeddeo.mp4")
    with VideoWriter(path) as writer:
        writer.write(Frame(picture(), 0))
    assert [is_upright(frame.image) for frame in open_source(str(path))] == [True]


def test_a_playlist_file_opens_no_connection(tmp_path, phone):
    path = tmp_path / "a.m3u8"
    path.write_text(f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{phone.url}.ts\n#EXT-X-ENDLIST")
    with pytest.raises(TallycamError):
        list(open_source(str(path)))
    assert phone.connections == 0


def test_a_playlist_has_one_clock_and_goes_on_past_what_fails(tmp_path, plugged):
    photo(tmp_path / "shots" / "10.jpg", 200)
    photo(tmp_path / "shots" / "2.jpg", 100)
    (tmp_path / "empty.mp4").touch()
    (tmp_path / "notes.txt").write_text("not a film\n" * 200)
    (tmp_path / "noise.mp4").write_bytes(bytes(range(256)) * 9)
    bad = [str(tmp_path / name) for name in ("empty.mp4", "notes.txt", "noise.mp4", "gone.mp4")]
    clip = film(tmp_path / "a.mp4", [0, 0.25, 0.5, 0.75])
    errors = []
    frames = list(Playlist([clip, *bad, "7", "", str(tmp_path / "shots")], errors.append))
    assert [frame.time for frame in frames[3::10]] == pytest.approx([0.75, 1.9, 2.9])
    assert [frame.image[90, 120, 0] for frame in frames[4::10]] == pytest.approx([100, 200], abs=3)
    causes = ["is empty", "no video", "no video", "no such file or camera", "no camera 7"]
    causes.append("name is empty")
    assert [cause in str(error) for cause, error in zip(causes, errors, strict=True)] == [True] * 6


def test_cameras_are_listed_by_number_and_name(plugged):
    listed = CliRunner().invoke(app, ["cameras"]).stdout
    assert listed.splitlines() == ["0  Built-in Camera", "2  Table Camera"]


def test_a_camera_name_that_fits_two_is_refused(plugged):
    with pytest.raises(TallycamError, match="more than one camera"):
        open_source("camera")


def test_this_build_of_opencv_has_the_backends_that_we_ask_for():
    assert cv2.videoio_registry.hasBackend(cameras.BACKEND)
    assert cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG)


@pytest.mark.parametrize(("backend", "place"), [(cv2.CAP_DSHOW, -1), (cv2.CAP_V4L2, 0)])
def test_compression_is_set_when_the_driver_will_keep_it(backend, place, plugged, monkeypatch):
    driver = Mock(**{"read.return_value": (False, None)})
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: driver)
    monkeypatch.setattr(cameras, "BACKEND", backend)
    list(cameras.pictures_from(cameras.find_camera("0")))
    assert driver.set.call_args_list[place].args[0] == cv2.CAP_PROP_FOURCC


@pytest.fixture
def mac(plugged, monkeypatch):
    """Stands in for macOS's question. Its user gives `answer` after a moment, or never."""
    user = SimpleNamespace(answer=None)

    def ask(_media, reply):
        if user.answer is not None:
            threading.Timer(0.05, reply, [user.answer]).start()

    device = SimpleNamespace(requestAccessForMediaType_completionHandler_=ask)
    framework = SimpleNamespace(AVCaptureDevice=device, AVMediaTypeVideo="vide")
    monkeypatch.setitem(sys.modules, "AVFoundation", framework)
    monkeypatch.setattr(cameras, "BACKEND", cv2.CAP_AVFOUNDATION)
    return user


def test_a_mac_waits_for_its_users_permission(mac):
    mac.answer = True
    assert is_upright(next(iter(open_source("table"))).image)


def test_a_mac_that_refuses_says_where_to_allow_it(mac):
    mac.answer = False
    with pytest.raises(TallycamError, match="Privacy & Security"):
        open_source("table")


def test_a_mac_does_not_wait_for_ever(mac, monkeypatch):
    monkeypatch.setattr(cameras, "PERMISSION_WAIT", 0.01)
    with pytest.raises(TallycamError, match="allow it, and try again"):
        open_source("table")


def test_a_slow_reader_gets_the_newest_frame():
    taken, sent = threading.Event(), threading.Event()

    def connect():
        yield picture(0)
        taken.wait()
        yield from map(picture, range(1, 50))
        sent.set()

    frames = iter(LiveSource("test", connect))
    next(frames)
    taken.set()
    sent.wait()
    assert next(frames).image[90, 120, 0] == 49
    frames.close()


def test_a_camera_that_is_plugged_back_under_another_number_goes_on(plugged, monkeypatch):
    monkeypatch.setattr(live, "OUTAGE", 0.2)
    outages = []

    def plug_back(lost):
        outages.append(lost)
        plugged[5] = "Table Camera"

    frames = iter(open_source("2", plug_back))
    next(frames)
    del plugged[2]
    assert any(frame.image[90, 120, 0] == 50 for frame in itertools.islice(frames, 20))
    assert outages[:2] == [True, False]
    frames.close()


def test_a_driver_that_hangs_is_replaced_and_given_up_in_the_end():
    attempts, release = [], threading.Event()

    def connect():
        attempts.append(len(attempts))
        if len(attempts) <= 2:
            yield picture()
        release.wait()

    seen = []
    with pytest.raises(TallycamError, match="no picture for 1 s"):
        seen.extend(LiveSource("test", connect, patience=1, stall=0.3))
    release.set()
    assert len(seen) == 2


def test_a_stream_that_stalls_is_connected_again(phone, monkeypatch):
    monkeypatch.setattr(video, "STREAM_TIMEOUT", 1.5)
    monkeypatch.setattr(live, "OUTAGE", 2.5)
    outages = []

    def resume(lost):
        outages.append(lost)
        phone.flowing = True

    frames = iter(open_source(phone.url, resume))
    next(frames)
    phone.flowing = False
    assert next(frame for frame in frames if outages).time > 2
    assert outages == [True, False] and phone.connections > 1
    frames.close()


def test_leaving_in_the_middle_of_a_stream_does_not_abort_the_process(phone):
    script = (
        f"from tallycam.vision.sources.playlist import *; next(iter(open_source({phone.url!r})))"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (result.returncode, result.stderr) == (0, b"")


def test_a_silent_stream_is_refused_without_showing_its_password(phone, monkeypatch):
    monkeypatch.setattr(video, "STREAM_TIMEOUT", 0.2)
    phone.flowing = False
    with pytest.raises(TallycamError, match=r"127\.0\.0\.1.*no answer") as refusal:
        open_source(phone.url.replace("://", "://ana:secret@"))
    assert "secret" not in str(refusal.value)


def test_a_written_video_holds_each_frame_until_the_next_whatever_the_sizes(tmp_path):
    shown = [(0, picture(50)), (0.01, picture(0)), (0.1, picture(150)), (0.4, picture()[:51, :33])]
    with VideoWriter(tmp_path / "új" / "a.mp4", rate=10) as writer:
        for at, image in shown:
            writer.write(Frame(image, at))
    frames = list(open_source(str(tmp_path / "új" / "a.mp4")))
    assert [frame.time for frame in frames] == pytest.approx([0, 0.1, 0.2, 0.3, 0.4])
    shades = [frame.image[90, 120, 0] for frame in frames]
    assert shades == pytest.approx([50, 150, 150, 150, 0], abs=5)
    assert is_upright(frames[1].image) and frames[4].image.shape == (96, 128, 3)


@pytest.mark.parametrize("name", ["folder.mp4", "a.txt"])
def test_a_video_that_cannot_be_written_is_refused_at_once(tmp_path, name):
    (tmp_path / "folder.mp4").mkdir()
    with pytest.raises(TallycamError, match="cannot write"):
        VideoWriter(tmp_path / name)


@pytest.mark.parametrize("room", [10, 2000])
def test_a_disk_that_fills_up_is_reported(tmp_path, room):
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        with pytest.raises(TallycamError, match="full"), VideoWriter(tmp_path / "a.mp4") as writer:
            for index in range(100):
                writer.write(Frame(picture(index), index / 30))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
