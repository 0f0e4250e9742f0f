"""Placing labels beside points so that none overlaps another or leaves the figure."""

from dataclasses import dataclass

import numpy as np

_DIRECTIONS = np.array([(1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)])
_SLANT = np.where(_DIRECTIONS.all(axis=1, keepdims=True), 0.7, 1)


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def inset(self, across: float, down: float) -> "Box":
        return Box(self.left + across, self.top + down, self.right - across, self.bottom - down)


class Placer:
    """Greedy: labels placed first get the best spots, and one with no free spot is refused."""

    def __init__(self, bounds: Box) -> None:
        self._bounds = bounds
        self._taken = np.empty((0, 4))

    def reserve(self, points: np.ndarray, radius: float) -> None:
        self._taken = np.vstack([self._taken, np.hstack([points - radius, points + radius])])

    def place(self, point: np.ndarray, width: float, height: float, gaps: tuple[float, ...]) -> np.ndarray | None:
        """The centre of a free box at one of these distances from the point, nearest first. Gap 0 is on it."""
        half = np.array([width, height]) / 2
        centres = np.vstack([point + _DIRECTIONS * (half + gap * _SLANT) if gap else point for gap in gaps])
        low, high = centres - half, centres + half
        (left, top), (right, bottom), bounds = low.T, high.T, self._bounds
        inside = (left >= bounds.left) & (top >= bounds.top) & (right <= bounds.right) & (bottom <= bounds.bottom)
        lefts, tops, rights, bottoms = self._taken.T[:, :, None]
        hits = (left < rights) & (top < bottoms) & (right > lefts) & (bottom > tops)
        free = np.flatnonzero(inside & ~hits.any(axis=0))
        if not len(free):
            return None
        self._taken = np.vstack([self._taken, [*low[free[0]], *high[free[0]]]])
        return centres[free[0]]


def fitted(points: np.ndarray, box: Box, *, keep_shape: bool) -> np.ndarray:
    """Points stretched to fill a box."""
    low, high = points.min(axis=0), points.max(axis=0)
    scale = np.array([box.width, box.height]) / np.maximum(high - low, 1e-3)
    middle = np.array([box.left + box.right, box.top + box.bottom]) / 2
    return middle + (points - (low + high) / 2) * (scale.min() if keep_shape else scale)
