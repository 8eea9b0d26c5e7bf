"""The cameras on this machine."""

import queue
import sys
from collections.abc import Generator
from dataclasses import dataclass

import cv2
import numpy as np
from cv2_enumerate_cameras import enumerate_cameras

from tallycam.vision.cards import Image
from tallycam.vision.sources.video import VideoError

WANTED_SIZE = (1920, 1080)
PERMISSION_WAIT = 60.0  # seconds for a person to answer macOS's question
# OpenCV's headless Windows build has no Media Foundation.
BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)


@dataclass(frozen=True, slots=True)
class Camera:
    number: int
    name: str


def list_cameras() -> list[Camera]:
    found = (Camera(camera.index, camera.name) for camera in enumerate_cameras(BACKEND))
    return sorted(found, key=lambda camera: camera.number)


def find_camera(wanted: str) -> Camera | None:
    """The camera with this number, or this name, or this part of a name, in any letter case."""
    cameras = list_cameras()
    text = wanted.strip().casefold()
    if text.isdecimal():
        return next((camera for camera in cameras if str(camera.number) == text), None)
    matches = [camera for camera in cameras if camera.name.casefold() == text] or [
        camera for camera in cameras if text and text in camera.name.casefold()
    ]
    if len(matches) > 1:
        choices = ", ".join(f"{camera.number} ({camera.name})" for camera in matches)
        raise VideoError(
            "{name} could be more than one camera; give a number: {choices}",
            name=wanted,
            choices=choices,
        )
    return matches[0] if matches else None


def await_permission() -> None:
    """macOS asks its user once. OpenCV would ask too, but fails without waiting for the answer."""
    if BACKEND != cv2.CAP_AVFOUNDATION:
        return
    from AVFoundation import AVCaptureDevice, AVMediaTypeVideo

    answers: queue.SimpleQueue[bool] = queue.SimpleQueue()
    # The answer comes on a thread of the system's, and at once if it was given before.
    AVCaptureDevice.requestAccessForMediaType_completionHandler_(
        AVMediaTypeVideo, lambda granted: answers.put(granted)
    )
    try:
        granted = answers.get(timeout=PERMISSION_WAIT)
    except queue.Empty:
        raise VideoError("macOS is asking about the camera: allow it, and try again") from None
    if not granted:
        raise VideoError(
            "macOS does not let tallycam use the camera: allow your terminal under "
            "System Settings, Privacy & Security, Camera"
        )


def pictures_from(camera: Camera) -> Generator[Image, None, None]:
    """A camera's pictures until it is unplugged. It may come back under another number."""
    namesakes = [other for other in list_cameras() if other.name == camera.name]
    if not namesakes:
        raise VideoError("the camera {name} is not plugged in", name=camera.name)
    capture = cv2.VideoCapture((camera if camera in namesakes else namesakes[0]).number, BACKEND)
    try:
        if not capture.isOpened():
            raise VideoError(
                "the camera {name} cannot be opened: another program may be using it, "
                "or this one may need permission",
                name=camera.name,
            )
        for setting, value in _settings():
            capture.set(setting, value)
        while (result := capture.read())[0]:
            yield np.asarray(result[1], np.uint8)
    finally:
        capture.release()


def _settings() -> list[tuple[int, int]]:
    """Uncompressed, most webcams manage only five frames a second at the size that we want."""
    size = [(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0]), (cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])]
    compression = [(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))]
    # DirectShow forgets the compression at a change of size; V4L2 offers sizes by compression.
    return size + compression if BACKEND == cv2.CAP_DSHOW else compression + size
