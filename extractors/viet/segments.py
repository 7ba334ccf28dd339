"""Finds the lines of print on a page, and cuts each out as a strip for the recogniser."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from etl.imaging.ink import Blobs
from etl.imaging.picture import Pixels, as_pixels

from .network import Floats
from .strip import CAP_HEIGHT, STRIDE, StripFormat

Indexes = NDArray[np.intp]
_MARGIN = 8  # pixels of a strip before and after its ink
_SLOPES = np.arange(-6, 7) * 0.012
_JOINED_GAP = 2.6  # in cap heights: pieces of one baseline that are closer than this are read together


@dataclass
class Segment:
    letters: Indexes  # into the page's blobs
    left: float
    right: float
    cap: float  # the height of its capitals
    knots: NDArray[np.float64]  # points of its baseline: a row of x, and a row of y
    bulk: float  # the height of most of its letters
    weight: float = 0

    def baseline(self, x: float) -> float:
        return float(np.interp(x, *self.knots))

    @property
    def middle(self) -> float:
        return float(self.knots[1, 0] + self.knots[1, -1]) / 2 - self.cap / 2

    @property
    def scale(self) -> float:
        return CAP_HEIGHT / self.cap

    def x_at(self, frames: NDArray[np.float64]) -> NDArray[np.float64]:
        """Where on the page these frames of its strip are."""
        return self.left + (frames * STRIDE - _MARGIN) / self.scale

    def strip(self, page: Pixels, form: StripFormat, faint_ink: bool = False) -> Floats:
        """Straightened and scaled, with ink as 1 and paper as 0."""
        scale, reach = self.scale, form.height / self.scale
        left, right = max(0, int(self.left - 2)), int(self.right + 3)
        top, bottom = max(0, int(self.knots[1].min() - reach)), int(self.knots[1].max() + reach / 2) + 1
        crop = page[top:bottom, left:right]
        size = (max(1, round(crop.shape[1] * scale)), max(1, round(crop.shape[0] * scale)))
        small = cv2.resize(
            crop,
            size,
            interpolation=cv2.INTER_AREA if scale < 0.7 else cv2.INTER_LINEAR if scale < 1 else cv2.INTER_CUBIC,
        )
        columns = np.arange(-(-(size[0] + 2 * _MARGIN) // STRIDE) * STRIDE, dtype=np.float32) - _MARGIN
        base = (np.interp(columns / scale + left, *self.knots) - top) * (size[1] / crop.shape[0]) - form.baseline
        rows = np.arange(form.height, dtype=np.float32)[:, None] + base.astype(np.float32)
        level = cv2.remap(small, np.tile(columns, (form.height, 1)), rows, cv2.INTER_LINEAR, borderValue=(255,))
        shades = np.cumsum(
            np.bincount(level[int(form.baseline) - 14 : int(form.baseline), _MARGIN:-_MARGIN].ravel(), minlength=256)
        )
        darkest, paper = np.searchsorted(shades, (shades[-1] * 0.03, shades[-1] * 0.85))
        paper = max(paper, 200)
        ink = np.clip((paper - level.astype(np.float32)) / max(paper - darkest, 25), 0, 1, dtype=np.float32)
        return np.asarray(ink**0.75 if faint_ink else ink, np.float32)


def _median(values: NDArray[np.float64]) -> float:
    return float(np.sort(values)[len(values) // 2])  # many times quicker than numpy's own, on short arrays


def _commonest(values: NDArray[np.float64], weights: NDArray[np.float64], tolerance: float) -> NDArray[np.float64]:
    """For each row, the mean of its heaviest cluster. Of two that are nearly equal, the one with the lower values."""
    together = np.abs(values[:, :, None] - values[:, None, :]) <= tolerance
    handicap = np.maximum(1 - 0.04 * (values - values.min(axis=1, keepdims=True)) / tolerance, 0.7)
    chosen = together[np.arange(len(values)), ((together @ weights[:, :, None])[:, :, 0] * handicap).argmax(axis=1)]
    return np.asarray((chosen * values).sum(axis=1) / chosen.sum(axis=1))


def _tilt(x: NDArray[np.float64], bottom: NDArray[np.float64], weights: NDArray[np.float64], tolerance: float) -> float:
    """The slope of a short line. A rubber-stamped name is seldom level with the page."""
    levels = bottom - _SLOPES[:, None] * x
    support = ((np.abs(levels[:, :, None] - levels[:, None, :]) <= tolerance) @ weights).max(axis=1)
    return float(_SLOPES[np.argmax(support * (1 - 3 * np.abs(_SLOPES)))])


def _fit(blobs: Blobs, letters: Indexes) -> Segment:
    letters = letters[np.argsort(blobs.left[letters])]
    left, top, width = (values[letters].astype(float) for values in (blobs.left, blobs.top, blobs.width))
    x, bottom = left + width / 2, top + blobs.height[letters]
    height, right = _median(bottom - top), float((left + width).max())
    # Descenders hang below the baseline at various depths, while the letters that stand on it agree.
    count = max(1, min(len(x) // 8, int((right - left[0]) / (7 * height))))
    weights = np.minimum(width, height)
    if count <= 2:
        slope = _tilt(x, bottom, weights, max(1, 0.09 * height)) if len(x) > 5 else 0
        [level] = _commonest((bottom - slope * x)[None], weights[None], max(1, 0.11 * height))
        knots = np.array([[left[0], right], [level + slope * left[0], level + slope * right]])
    else:  # one group that is all descenders must not bend the line
        members = np.linspace(0, len(x) - (each := len(x) // count), count).astype(int)[:, None] + np.arange(each)
        knots = np.stack(
            [x[members[:, each // 2]], _commonest(bottom[members], weights[members], max(1, 0.11 * height))]
        )
        first, second = np.triu_indices(count, 1)
        slope = _median((knots[1, second] - knots[1, first]) / np.maximum(knots[0, second] - knots[0, first], 1))
        flat = knots[1] - slope * knots[0]
        padded = np.concatenate([[_median(flat[:3])], flat, [_median(flat[-3:])]])
        smooth = np.sort(np.stack([padded[:-2], flat, padded[2:]]), axis=0)[1]
        flat = np.where(np.abs(flat - smooth) > 0.2 * height, smooth, flat)
        ends = np.concatenate([left[:1], np.maximum.accumulate(knots[0]), [right]])
        knots = np.stack([ends, np.concatenate([flat[:1], flat, flat[-1:]]) + slope * ends])
    if len(x) > 12:
        knots = _with_curled_start(knots, x, bottom, height)
    base = np.interp(x, *knots)
    standing = np.abs(bottom - base - 0.15 * height) < 0.45 * height
    cap, bulk = _cap_heights((base - top)[standing], height)
    return Segment(letters, float(left[0]), right, cap, knots, bulk)


def _with_curled_start(
    knots: NDArray[np.float64], x: NDArray[np.float64], bottom: NDArray[np.float64], height: float
) -> NDArray[np.float64]:
    """In a photograph, the edge of a sheet can curl up, and lift the first letters of its lines."""
    lift = np.interp(x[:8], *knots) - bottom[:8]
    lifted = (lift > 0.2 * height) & (lift < 0.7 * height)
    if not lifted[:2].all() or lifted[:4].sum() < 3 or np.ptp(lift[:2]) > 0.15 * height:
        return knots
    flat_from = x[min(int(np.argmin(np.append(lift > 0.1 * height, False))), 7)]
    start = np.array([[knots[0, 0], flat_from], [bottom[0], np.interp(flat_from, *knots)]])
    return np.hstack([start, knots[:, knots[0] > flat_from]])


def _cap_heights(rises: NDArray[np.float64], otherwise: float) -> tuple[float, float]:
    """The likelier cap height, and that of the bulk of the letters. A whole line may have only one or two ascenders."""
    rises = np.sort(rises[rises > 0.5 * otherwise])
    if not len(rises):
        return otherwise, otherwise
    short = rises[len(rises) // 4]
    ascenders = rises[(rises > 1.36 * short) & (rises < 1.75 * short)]
    if len(ascenders) > 0.04 * len(rises):
        return _median(ascenders), short
    return (_median(rises[rises > 0.85 * rises[int((len(rises) - 1) * 0.8 + 0.5)]]),) * 2


def _chains(
    blobs: Blobs, letters: Indexes, size: float, walls: Pixels | None, thickness: float = 0.24
) -> list[Indexes]:
    """Letters whose middles run into each other when smeared sideways."""
    step = max(1, int(size / 7))
    left, top, width, height = (v[letters] for v in (blobs.left, blobs.top, blobs.width, blobs.height))
    reach, band = 0.55 * np.clip(height, size, 3 * size), thickness * np.where(height < 2 * size, height, height / 2)
    middle = top + height / 2
    if walls is None:  # the letters may be of one line only, and the canvas need be no larger
        left, middle = left - left.min() // step * step, middle - top.min() // step * step
    extent = (int((middle + height).max()), int((left + width).max())) if walls is None else blobs.labels.shape
    canvas = np.zeros((extent[0] // step + 1, extent[1] // step + 1), np.uint8)
    corners = np.maximum(
        np.stack([left - reach, middle - band, left + width + reach, middle + band], 1) / step, 0
    ).astype(int)
    for x0, y0, x1, y1 in corners.tolist():
        canvas[y0 : y1 + 1, x0 : x1 + 1] = 1
    if walls is not None:
        thick = cv2.dilate(walls, np.ones((1, step), np.uint8))[::step, ::step]
        canvas[: thick.shape[0], : thick.shape[1]][thick > 0] = 0
    _, labels = cv2.connectedComponents(canvas, connectivity=4)
    chain = labels[(middle / step).astype(int), ((left + width / 2) / step).astype(int)]
    order = np.argsort(chain, kind="stable")
    return [letters[g] for g in np.split(order, np.flatnonzero(np.diff(chain[order])) + 1) if chain[g[0]]]


def _lines_in(blobs: Blobs, chain: Indexes, size: float) -> list[Segment]:
    """Two lines that are set close can run into one chain, through a bracket, an exponent or accents that touch."""
    segment = _fit(blobs, chain)
    if len(chain) < 8:
        return [segment]
    off = np.abs((blobs.top + blobs.height)[chain] - np.interp(blobs.left[chain], *segment.knots)) > 1.1 * min(
        segment.cap, 1.5 * size
    )
    if off.sum() < max(2, 0.12 * len(chain)):
        return [segment]
    plain = chain[blobs.height[chain] < 1.7 * _median(blobs.height[chain].astype(float))]
    return [_fit(blobs, part) for part in _chains(blobs, plain, size, None, thickness=0.1)]


def _without_accents(segments: list[Segment]) -> list[Segment]:
    """Drop what lies within a longer line's reach: its large accents, and letters that touch the next line."""
    kept: list[Segment] = []
    spans = np.empty((len(segments), 4))
    for segment in sorted(segments, key=lambda s: s.left - s.right):
        left, right, middle, cap = spans[: len(kept)].T
        beside = (left - cap / 2 < segment.left) & (
            segment.right < right + np.where(segment.cap < 0.62 * cap, 1.3, 0.5) * cap
        )
        close = np.abs(middle - segment.middle) < np.where(segment.cap < 0.62 * cap, 1.1, 0.75) * cap
        if (len(segment.letters) > 12 and segment.cap > 8) or not (beside & close).any():
            spans[len(kept)] = (segment.left, segment.right, segment.middle, segment.cap)
            kept.append(segment)
        else:  # it may be a superscript at the line's end
            host = kept[int(np.argmax(beside & close))]
            host.right = max(host.right, segment.right)
    return kept


def crosses(walls: Pixels | None, left: float, right: float, y: float) -> bool:
    return walls is not None and bool(
        walls[min(max(int(y), 0), len(walls) - 1), max(0, int(left)) : int(right) + 1].any()
    )


def _joined(blobs: Blobs, segments: list[Segment], walls: Pixels | None) -> list[Segment]:
    rows: list[list[Segment]] = []
    ends = np.empty((len(segments), 3))
    for segment in sorted(segments, key=lambda s: s.left):
        right, base, cap = ends[: len(rows)].T
        larger, start = np.maximum(cap, segment.cap), segment.knots[1, 0]
        fits = (np.abs(base - start) < 0.22 * larger) & (segment.left - right < _JOINED_GAP * larger)
        fits &= np.minimum(cap, segment.cap) > np.where(len(segment.letters) < 6, 0.6, 0.8) * larger
        row = next(
            (i for i in np.flatnonzero(fits).tolist() if not crosses(walls, right[i], segment.left, segment.middle)),
            len(rows),
        )
        if row == len(rows):
            rows.append([])
        rows[row].append(segment)
        ends[row] = (segment.right, segment.knots[1, -1], segment.cap)
    refitted = (row[0] if len(row) == 1 else _fit(blobs, np.concatenate([s.letters for s in row])) for row in rows)
    return [replace(whole, right=max(s.right for s in row)) for whole, row in zip(refitted, rows, strict=True)]


def _take_in_marks(blobs: Blobs, segments: list[Segment], marks: Indexes, walls: Pixels | None) -> None:
    """Stretch each line over the dashes and stops at its ends, which are too small to count as letters."""
    left, right = blobs.left[marks], blobs.left[marks] + blobs.width[marks]
    middle, dash = blobs.top[marks] + blobs.height[marks] / 2, blobs.width[marks] > 1.5 * blobs.height[marks]
    for segment in segments:
        cap = segment.cap
        rise = segment.knots[1, 0] - middle
        reach = np.where(dash & (rise > 0.15 * cap) & (rise < 0.6 * cap), 3.2, 0.8) * cap
        before = (
            (rise > 0)
            & (rise < cap)
            & (right > segment.left - reach)
            & (left < segment.left)
            & (right - left < 1.6 * cap)
        )
        if before.any() and not crosses(walls, start := float(left[before].min()), segment.left, segment.middle):
            segment.left = start
        rise = segment.knots[1, -1] - middle
        for index in sorted(
            np.flatnonzero((rise > -0.25 * cap) & (rise < 1.1 * cap) & (right > segment.right)).tolist(),
            key=left.__getitem__,
        ):
            if left[index] > segment.right + 0.75 * cap or right[index] - left[index] > 1.6 * cap:
                break
            segment.right = max(segment.right, float(right[index]))


def _reach_under_marks(blobs: Blobs, segment: Segment, is_mark: NDArray[np.bool_]) -> None:
    """Letters that touch a seal or a signature are one blob with it. Follow the line on through that ink."""
    cap = segment.cap
    if len(segment.letters) < 3 or not is_mark.any():
        return
    for side, edge in ((-1, int(segment.left)), (1, int(segment.right))):
        base = segment.baseline(edge)
        band = blobs.labels[max(0, int(base - 0.6 * cap)) : int(base - 0.1 * cap)]
        ahead = (
            band[:, edge : edge + int(9 * cap)] if side > 0 else band[:, max(0, edge - int(9 * cap)) : edge][:, ::-1]
        )
        near = ahead[:, : int(1.2 * cap)]
        if is_mark[near[near > 0] - 1].any():
            inked = np.flatnonzero(((ahead > 0) & is_mark[ahead - 1]).any(axis=0))
            reach = inked[np.argmax(np.diff(inked, append=10**6) > 1.3 * cap)]
            segment.left, segment.right = (
                min(segment.left, edge + side * reach),
                max(segment.right, edge + side * reach),
            )


def _could_be_capitals(blobs: Blobs, segment: Segment, usual: float) -> bool:
    """Whether the taller letters are no ascenders, but handwriting or capitals that have run into their accents."""
    bottoms = (blobs.top + blobs.height)[segment.letters] - np.interp(blobs.left[segment.letters], *segment.knots)
    return 0.85 < segment.bulk / usual < 1.15 or not (bottoms > 0.38 * segment.bulk).any()


def find_segments(blobs: Blobs, size: float, walls: Pixels | None) -> list[Segment]:
    """`size` is that of the page's usual letter."""
    is_letter = (
        (blobs.height >= 0.52 * size)
        & (blobs.height < 5 * size)
        & (blobs.width < 14 * np.minimum(blobs.height, 2 * size))
    )
    is_letter &= (blobs.height < 2.6 * size) | (blobs.area > 0.17 * blobs.width * blobs.height)  # else a pen stroke
    if not is_letter.any():
        return []
    chains = _chains(blobs, np.flatnonzero(is_letter), size, walls)
    segments = _joined(blobs, _without_accents([s for chain in chains for s in _lines_in(blobs, chain, size)]), walls)
    if not segments:
        return []
    usual: float = _median(np.repeat([s.cap for s in segments], [len(s.letters) for s in segments]))
    for segment in segments:
        if len(segment.letters) < 7 and 0.6 < segment.cap / usual < 0.74:
            segment.cap = usual  # small letters alone, such as "ra"
        elif segment.cap > 1.1 * usual and segment.bulk > 0.8 * usual and _could_be_capitals(blobs, segment, usual):
            segment.cap = segment.bulk * 1.03
    for segment in segments:
        _reach_under_marks(blobs, segment, ~is_letter & (blobs.height > 2 * size))
    _take_in_marks(
        blobs, segments, np.flatnonzero(~is_letter & (blobs.height < size) & (blobs.area > size * size / 70)), walls
    )
    return segments


def stroke_weight(strip: Floats) -> float:
    """The thickness of upright strokes against the height of capitals."""
    band = as_pixels(strip[15:22] > 0.45)
    starts = np.count_nonzero(band[:, 1:] > band[:, :-1])
    return float(strip[15:22].sum()) / max(int(starts), 1) / CAP_HEIGHT
