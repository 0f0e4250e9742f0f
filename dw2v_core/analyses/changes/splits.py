"""The arithmetic of splitting each word's periods in two. Arrays are (words, periods) or (words, splits)."""

import numpy as np

FEWEST_DOCUMENTS = 5  # on each side of a change point
RARE = 30  # documents
_EXPLOSION = 20


def sides(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(words, splits): the totals before each split, and from it on."""
    totals = np.cumsum(values, axis=1)
    return totals[:, :-1], totals[:, -1:] - totals[:, :-1]


def allowed(sizes: np.ndarray) -> np.ndarray:
    """A split lies just before a period that uses the word."""
    return (np.minimum(*sides(sizes)) >= FEWEST_DOCUMENTS) & (sizes[:, 1:] > 0)


def growth(counts: np.ndarray, sizes: np.ndarray, nearby: bool = False) -> np.ndarray:
    """How many times commoner each word is from each split on; if `nearby`, in only as much text as came before."""
    sizes, totals = np.cumsum(sizes), np.cumsum(counts, axis=1)
    stops = np.searchsorted(sizes, 2 * sizes[:-1] if nearby else np.full(len(sizes) - 1, np.inf)).clip(
        max=len(sizes) - 1
    )
    return (totals[:, stops] - totals[:, :-1]) / (sizes[stops] - sizes[:-1]) / ((totals[:, :-1] + 1) / sizes[:-1])


def explosions(counts: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each word starts to explode, and whether it does. A stray use is no start."""
    starts = counts[:, 1:] > np.clip(sides(counts)[0], 3, RARE) / 2
    rises = np.where(starts, growth(counts, sizes, nearby=True), 0)
    return rises.argmax(axis=1), rises.max(axis=1) >= _EXPLOSION


def surest_jump(counts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The likeliest split between two steady rates."""
    both = zip(sides(counts), sides(sizes[None]), strict=True)
    return np.sum([own * np.log(own.clip(1) / size) for own, size in both], axis=0).argmax(axis=1)


def statistics(sums: np.ndarray, sizes: np.ndarray, variance: np.ndarray) -> tuple[np.ndarray, ...]:
    """For each split: the squared distance between the sides' mean contexts in standard errors; that distance as a
    share of the most that it could be; and the same less two standard errors.

    Only pairs of different documents count, so a thin side adds noise but no distance.
    """
    totals = np.tri(sizes.shape[1], dtype=np.float32) @ sums
    own, shared = np.vecdot(totals, totals), np.vecdot(totals, totals[:, -1:])
    own, shared, whole = own[:, :-1], shared[:, :-1], own[:, -1:]
    n1, n2 = (side.clip(2) for side in sides(sizes))
    first, second = (own - n1) / (n1 * (n1 - 1)), (whole - 2 * shared + own - n2) / (n2 * (n2 - 1))
    cross, noise = (shared - own) / (n1 * n2), 1 / n1 + 1 / n2
    z = (first + second - 2 * cross) / (noise * np.sqrt(2 * variance))
    # A large side's mean is well known, so it is sharper to ask whether the thin side lacks it.
    larger, lean = np.where(n2 > n1, second, first), ((n2 - n1) / (n1 + n2)) ** 2
    lacks = (larger - cross) / np.sqrt(variance * noise * (larger.clip(0) + noise / 10))
    z = (z + lean * lacks) / np.sqrt(1 + lean**2)
    first, second = first.clip(0), second.clip(0)
    gap = first + second - 2 * cross
    error = np.sqrt(2 * variance * noise**2 + 3 * variance * gap.clip(0) * noise)
    # Contexts that only grow more alike have narrowed rather than moved, which counts half.
    narrowing = (np.sqrt(first) - np.sqrt(second)) ** 2 / 2
    scale = first + second - narrowing + 0.05
    return z, (gap - narrowing) / scale, (gap - narrowing - 2 * error) / scale


def turning_range(
    sums: np.ndarray, sizes: np.ndarray, splits: np.ndarray, measured: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """When a rising fit of each period's place between the old use and the new passes a sixth, and five sixths."""
    from scipy.optimize import isotonic_regression  # slow to import

    late = np.arange(sizes.shape[1]) >= splits[:, None]
    weights = late / (sizes * late).sum(axis=1, keepdims=True).clip(1)
    weights -= ~late / (sizes * ~late).sum(axis=1, keepdims=True).clip(1)
    direction = np.einsum("wt,wtd->wd", weights.astype(np.float32), sums)
    # Each document's pull on the direction is taken out, or every change would look sudden.
    places = np.vecdot(sums, direction[:, None]) / sizes.clip(1) - weights
    # One fit serves every word, each raised far above the last.
    used, fit = sizes > 0, np.full(sizes.shape, np.nan)
    steps = 100.0 * np.nonzero(used)[0]
    fit[used] = isotonic_regression(places[used] + steps, weights=sizes[used]).x - steps if used.any() else 0
    rows, number = np.arange(len(sizes)), np.cumsum(used, axis=1)
    cut, last = number[rows, splits - 1], number[:, -1]
    old, new = (fit[rows, (number > middle[:, None]).argmax(axis=1)] for middle in ((cut - 1) // 2, (cut + last) // 2))
    first, second = (
        ((fit >= (old + share * (new - old))[:, None] - 1e-6) & (number > 1)).argmax(axis=1) for share in (1 / 6, 5 / 6)
    )
    return np.where(measured, first.clip(1, splits), splits), np.where(measured, np.maximum(second, splits), splits)
