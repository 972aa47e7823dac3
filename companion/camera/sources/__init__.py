"""The kinds of camera. Each yields frames for as long as it can, and then raises a `Fault`."""

from collections.abc import Generator

from companion.camera.frame import Frame
from companion.camera.sources import pi, stream, webcam
from companion.config.camera import Kind, Source


def frames_of(source: Source) -> Generator[Frame, None, None]:
    if source.kind is Kind.PI:
        return pi.frames()
    if source.kind is Kind.WEBCAM:
        return webcam.frames(source.place)
    return stream.frames(source.place)
