"""The overlap of ROUGE-N, which counts n-grams, and of ROUGE-S and -SU, which count word pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ...core.evidence import MOST_ROWS, Table
from ...core.progress import Progress
from ...core.values import plural
from ...text.matching import Matching, Units, ngrams, unit_name
from ...text.texts import Text
from .formula import Finding, Overlap, counted
from .settings import RougeSettings


def shared_ngrams(
    candidate: Text, reference: Text, settings: RougeSettings, progress: Progress
) -> Overlap:
    order = int(settings.variant)
    ours, theirs = ngrams(candidate.tokens, order), ngrams(reference.tokens, order)
    matching, unit = Matching(ours, [theirs]), unit_name(order)
    matches = matching.count

    def describe() -> Finding:
        says = (
            f"An n-gram is a sequence of n tokens, and ROUGE-{order} counts {unit}s (n = {order}). "
            f"The number of {unit}s that appear in both texts is {matches:,}."
        )
        if example := matching.clipping_example:
            says += f" {example}"
        else:
            says += f" Each {unit}’s clipped count is the smaller of its counts in the two texts."
        picture = matching.highlights(candidate, [reference], unit)
        return Finding(says, [picture, matching.table(unit)])

    return counted(reference, matches, len(theirs.grams), len(ours.grams), unit, describe)


Counts = NDArray[np.int64]
# Up to this many skip-bigrams are listed with their positions and can be drawn. Beyond that, they
# are only counted.
MOST_LISTED = 5_000


def _gaps(text: Text, settings: RougeSettings) -> range:
    far = len(text) if settings.distance is None else min(len(text), settings.distance + 2)
    return range(1, far)


def _singles(text: Text, settings: RougeSettings) -> Sequence[str]:
    if settings.family != "SU":
        return ()
    return text.tokens[:-1] if settings.like_perl else text.tokens


def _units(text: Text, settings: RougeSettings) -> Units:
    gaps, size = _gaps(text, settings), len(text)
    pairs = [(i, i + gap) for i in range(size) for gap in gaps if i + gap < size]
    positions = [*pairs, *((i,) for i in range(len(_singles(text, settings))))]
    return Units([tuple(text.tokens[i] for i in at) for at in positions], positions)


def _followers(text: Text, shared: Sequence[str], settings: RougeSettings) -> Iterator[Counts]:
    """Yield, for each shared word, how often each shared word follows within the skip distance."""
    number, reach = {word: i for i, word in enumerate(shared)}, len(_gaps(text, settings))
    # All words that are not shared get one extra id, whose count is dropped.
    words = np.array([number.get(word, len(shared)) for word in text.tokens], np.int64)
    windows = defaultdict(list)
    for i, word in enumerate(text.tokens, 1):
        windows[word].append(words[i : i + reach])
    for word in shared:
        yield np.bincount(np.concatenate(windows[word]), minlength=len(shared) + 1)[:-1]


def _matches_in_bulk(
    candidate: Text, reference: Text, shared: Sequence[str], settings: RougeSettings
) -> Iterator[Counts]:
    """Return the clipped counts of the shared skip-bigrams, as one row for each first word.

    The rows are computed one at a time, so that millions of pairs are never in memory at once.
    """
    ours, theirs = (_followers(text, shared, settings) for text in (candidate, reference))
    return map(np.minimum, ours, theirs)


def _commonest(shared: Sequence[str], rows: Iterable[Counts]) -> Table:
    kept: list[tuple[int, str, str]] = []
    for first, matches in zip(shared, rows, strict=True):
        to_beat = kept[-1][0] if len(kept) == MOST_ROWS else 0
        better = np.flatnonzero(matches > to_beat).tolist()
        kept += [(int(matches[i]), first, shared[i]) for i in better]
        kept = sorted(kept, key=lambda pair: -pair[0])[:MOST_ROWS]
    listed = [(f"{first} … {second}", f"{count:,}") for count, first, second in kept]
    return Table(
        ("skip-bigram", "matches"),
        listed,
        "There are too many skip-bigrams to draw. These match most often.",
    )


def skip_bigrams(
    candidate: Text, reference: Text, settings: RougeSettings, progress: Progress
) -> Overlap:
    unit = "skip-bigram" if settings.family == "S" else "unit"
    m, n = (
        sum(len(text) - gap for gap in _gaps(text, settings)) + len(_singles(text, settings))
        for text in (reference, candidate)
    )
    listed = max(m, n) <= MOST_LISTED
    if listed:
        matching = Matching(_units(candidate, settings), [_units(reference, settings)])
        matches = matching.count
    else:
        shared = sorted(set(candidate.tokens) & set(reference.tokens))
        rows = partial(_matches_in_bulk, candidate, reference, shared, settings)
        singles = Counter(_singles(candidate, settings)) & Counter(_singles(reference, settings))
        matches = sum(int(row.sum()) for row in rows()) + singles.total()

    def describe() -> Finding:
        gap = "any number of words"
        if settings.distance is not None:
            gap = f"at most {plural(settings.distance, 'word')}"
        says = f"A skip-bigram is a pair of words in their original order, with {gap} between them."
        if settings.family == "SU":
            says += " ROUGE-SU counts both skip-bigrams and unigrams (single words) as its units."
        says += f" The texts share {plural(matches, unit)}."
        if not listed:
            return Finding(says, [_commonest(shared, rows())])
        picture = matching.highlights(candidate, [reference], unit, pairs=True)
        return Finding(says, [picture, matching.table(unit, " … ")])

    return counted(reference, matches, m, n, unit, describe)
