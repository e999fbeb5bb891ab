"""ROUGE-S and ROUGE-SU: pairs of words in order, with a gap between them or none."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ...text.matching import Units, match
from ...text.texts import Text
from ...working.evidence import MOST_ROWS, Table
from ...working.values import plural
from .overlap import Finding, Overlap, counted
from .settings import RougeSettings

# Up to this many pairs keep their positions, and can be drawn. More are only counted.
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


def _count_in_bulk(candidate: Text, reference: Text, settings: RougeSettings) -> tuple[int, Table]:
    """Each pair of shared words becomes one integer, so that numpy can count millions."""
    shared = sorted(set(candidate.tokens) & set(reference.tokens))
    number, base = {word: i for i, word in enumerate(shared)}, len(shared) + 1
    tallies = []
    for text in candidate, reference:
        words = np.array([number.get(word, -base * base) for word in text.tokens], np.int64)
        codes = np.concatenate(
            [words[:0], *(words[:-g] * base + words[g:] for g in _gaps(text, settings))]
        )
        tallies.append(np.unique(codes[codes >= 0], return_counts=True))
    (ours, our_counts), (theirs, their_counts) = tallies
    codes, i, j = np.intersect1d(ours, theirs, assume_unique=True, return_indices=True)
    hits = np.minimum(our_counts[i], their_counts[j])
    singles = Counter(_singles(candidate, settings)) & Counter(_singles(reference, settings))
    rows = [
        (f"{shared[codes[k] // base]} … {shared[codes[k] % base]}", f"{hits[k]:,}")
        for k in np.argsort(-hits, kind="stable")[:MOST_ROWS]
    ]
    table = Table(("word pair", "hits"), rows, "Too many pairs to draw; these match most often.")
    return int(hits.sum()) + singles.total(), table


def skip_bigrams(candidate: Text, reference: Text, settings: RougeSettings) -> Overlap:
    unit = "word pair" if settings.family == "S" else "unit"
    m, n = (
        sum(len(text) - gap for gap in _gaps(text, settings)) + len(_singles(text, settings))
        for text in (reference, candidate)
    )
    listed = max(m, n) <= MOST_LISTED
    if listed:
        matching = match(_units(candidate, settings), [_units(reference, settings)])
        hits = len(matching.matches)
    else:
        hits, commonest = _count_in_bulk(candidate, reference, settings)

    def describe() -> Finding:
        gap = "any number of words"
        if settings.distance is not None:
            gap = f"at most {plural(settings.distance, 'word')}"
        says = f"A skip-bigram is two words in order, with {gap} between them."
        if settings.family == "SU":
            says += " The units of SU are these pairs and the single words."
        says += f" The texts share {plural(hits, unit)}."
        if not listed:
            return Finding(says, [commonest])
        picture = matching.highlights(candidate, [reference], unit, pairs=True)
        return Finding(says, [picture, matching.table(unit, " … ")])

    return counted(reference, hits, m, n, unit, describe)
