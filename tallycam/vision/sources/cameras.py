"""The cameras on this machine."""

import sys
from collections.abc import Generator
from dataclasses import dataclass

import cv2
import numpy as np
from cv2_enumerate_cameras import enumerate_cameras

from tallycam.vision.cards import Image
from tallycam.vision.sources.video import VideoError

WANTED_SIZE = (1920, 1080)
BACKEND = {"win32": cv2.CAP_MSMF, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)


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
        raise VideoError(f"{wanted} could be more than one camera; give a number: {choices}")
    return matches[0] if matches else None


def pictures_from(camera: Camera) -> Generator[Image, None, None]:
    """A camera's pictures until it is unplugged. It may come back under another number."""
    namesakes = [other for other in list_cameras() if other.name == camera.name]
    if not namesakes:
        raise VideoError(f"the camera {camera.name} is not plugged in")
    capture = cv2.VideoCapture((camera if camera in namesakes else namesakes[0]).number, BACKEND)
    try:
        if not capture.isOpened():
            raise VideoError(
                f"the camera {camera.name} cannot be opened: another program may be using it, "
                "or this one may need permission"
            )
        # Uncompressed, most webcams manage only five frames a second at this size.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])
        while (result := capture.read())[0]:
            yield np.asarray(result[1], np.uint8)
    finally:
        capture.release()
