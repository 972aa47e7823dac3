"""Renders the frames of a camera that stays over one board all evening."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace

import cv2
import numpy as np

from companion.photo import perspective
from companion.photo.plan import Floats, Picture, floats, plan_of
from companion.rules.board import Board
from companion.sim.photograph import camera
from companion.sim.photograph.canvas import Canvas, clouds, developed, direction
from companion.sim.photograph.clutter import lay_anything, reach_in, tablecloth
from companion.sim.photograph.merchandise import paint_merchandise
from companion.sim.photograph.pieces import PLASTICS, paint_pieces, set_out
from companion.sim.photograph.printed import paint_board

Point = tuple[float, float]
RGB = tuple[float, float, float]

_PX_PER_MM = 1.8
_NOISES = 3


@dataclass(frozen=True)
class Still:
    """The table at one moment. Points are in mm on the board."""

    # By track id: the colour on each of its spaces, or None.
    trains: Mapping[int, tuple[str | None, ...]] = field(default_factory=dict)
    stations: Mapping[str, str] = field(default_factory=dict)
    _: KW_ONLY
    # The seed that sets out Märklin's tokens and passengers.
    merchandise: int | None = None
    hand: Point | None = None
    sleeve: RGB = (170, 45, 45)
    # Where cards, cups and resting arms lie, each with the seed that chooses it.
    things: tuple[tuple[Point, int], ...] = ()
    # The middle of somebody's shadow, and of a lamp's reflection.
    shadow: Point | None = None
    glare: Point | None = None
    light: RGB = (1, 1, 1)
    # In pixels.
    blur: float = 0.7
    # How the board was pushed: right and down in mm, and clockwise in degrees.
    nudge: tuple[float, float, float] = (0, 0, 0)


class Film:
    """A board, a camera and a room, which the seed chooses. Each train has its own spot."""

    def __init__(
        self,
        board: Board,
        seed: int = 0,
        size: tuple[int, int] = (1920, 1080),
        *,
        tilt: float = 8,
        fill: float = 0.9,
        untidiness: float = 1.0,
    ) -> None:
        plan, rng = plan_of(board), np.random.default_rng(seed)
        self._plan, self._seed, self._size = plan, seed, size
        self._printed = paint_board(plan, rng, _PX_PER_MM).picture
        self._eye = camera.stand(plan, rng, tilt)
        self._to_frame = camera.view(plan, self._eye, rng.uniform(-3, 3), size, fill)
        self._cloth = tablecloth(rng, size)
        cities = {city.name: "red" for city in board.cities}
        self._spots = set_out(plan, ["red"] * len(plan.tracks), cities, rng, untidiness)
        self._uneven = floats(np.exp(0.06 * clouds(rng, self._printed.shape, 500)))
        self._noises = [
            rng.normal(0, 2.5, (*size[::-1], 1)).astype(np.int8) for _ in range(_NOISES)
        ]
        self._pieces: tuple[Still, Picture] | None = None
        self._shot: tuple[Still, Picture, dict[int, bytes]] | None = None
        self._count = 0

    def space(self, track: int, number: int = 0) -> Point:
        """Returns where a track's space lies. They count from 0."""
        x, y = self._plan.centres[self._plan.tracks == track][number]
        return float(x), float(y)

    def shoot(self, still: Still) -> bytes:
        """Returns the next frame, as a JPEG. Noise makes it differ from the one before."""
        if self._shot is None or self._shot[0] != still:
            self._shot = still, self._render(still), {}
        _, picture, encoded = self._shot
        self._count = noise = (self._count + 1) % _NOISES
        if noise not in encoded:
            grain = cv2.merge([self._noises[noise]] * 3)
            noisy = cv2.cvtColor(cv2.add(picture, grain, dtype=cv2.CV_8U), cv2.COLOR_RGB2BGR)
            encoded[noise] = cv2.imencode(".jpg", noisy, [cv2.IMWRITE_JPEG_QUALITY, 80])[
                1
            ].tobytes()
        return encoded[noise]

    def _render(self, still: Still) -> Picture:
        canvas = Canvas(self._with_pieces(still).copy(), _PX_PER_MM)
        for centre, seed in still.things:
            lay_anything(canvas, floats(centre), np.random.default_rng(seed))
        if still.hand:
            reach_in(canvas, floats(still.hand), floats(still.sleeve))
        board = canvas.picture
        if still.shadow:
            board = developed(board * (1 - 0.45 * self._patch(still.shadow, 110, 8)))
        if still.glare:
            board = developed(board + 260 * self._patch(still.glare, 35, 20))
        right, down, degrees = still.nudge
        cos, sin = direction(np.radians(degrees))
        pushed = np.array([[cos, -sin, right], [sin, cos, down], [0, 0, 1]])
        to_board = perspective.scaling(_PX_PER_MM) @ np.linalg.inv(self._to_frame @ pushed)
        frame = self._cloth.copy()
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        mapping = perspective.for_opencv(to_board)
        cv2.warpPerspective(board, mapping, self._size, frame, flags, cv2.BORDER_TRANSPARENT)
        lit = cv2.transform(cv2.GaussianBlur(frame, (0, 0), still.blur), np.diag(still.light))
        return np.asarray(lit, np.uint8)

    def _with_pieces(self, still: Still) -> Picture:
        pieces = Still(still.trains, still.stations, merchandise=still.merchandise)
        if self._pieces is None or self._pieces[0] != pieces:
            board = self._plan.board
            colours = [c for t in board.tracks for c in still.trains.get(t.id, [None] * t.length)]
            colours += [still.stations.get(city.name) for city in board.cities]
            standing = [
                replace(s, colour=c) for s, c in zip(self._spots, colours, strict=True) if c
            ]
            canvas = Canvas(self._printed.copy(), _PX_PER_MM)
            paint_pieces(canvas, standing, self._eye, np.random.default_rng(self._seed))
            if still.merchandise is not None:
                rng = np.random.default_rng(still.merchandise)
                paint_merchandise(canvas, self._plan, list(PLASTICS), self._eye, rng)
            self._pieces = pieces, developed(canvas.picture * self._uneven)
        return self._pieces[1]

    def _patch(self, centre: Point, radius: float, edge: float) -> Floats:
        """Makes a field that is 1 within a radius, and falls to 0 over an edge."""
        y, x = np.indices(self._printed.shape[:2], np.float32) / np.float32(_PX_PER_MM)
        beyond = np.hypot(x - centre[0], y - centre[1]) - radius
        return floats(np.clip(1 - beyond / edge, 0, 1))[..., None]
