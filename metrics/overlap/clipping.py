"""Clipped n-gram counts for many segments at once, as corpus BLEU and chrF need them.

Each n-gram is encoded as an integer, so that numpy can do the counting. BLEU of a single candidate
also needs the position of each match, so it uses `text.matching.Matching` instead.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import chain, count

import numpy as np

# The tokens of a candidate, and then those of each of its references.
Segment = Sequence[Sequence[str]]


def clipped_matches(segments: Sequence[Segment], orders: int) -> list[list[int]]:
    """Return each segment's clipped count of matching n-grams, for n from 1 to `orders`.

    Clipping means that an n-gram of the candidate counts at most as often as it occurs in any one
    reference.
    """
    texts = list(chain.from_iterable(segments))
    lengths, sizes = list(map(len, texts)), list(map(len, segments))
    size, most_texts = sum(lengths), max(sizes)
    # The arrays below have one entry per token. A word's id is the position where it first occurs.
    first_places: dict[str, int] = {}
    numbers = map(first_places.setdefault, chain.from_iterable(texts), count())
    word = np.fromiter(numbers, np.int64, size)
    segment = np.repeat(np.repeat(np.arange(len(segments), dtype=np.int64), sizes), lengths)
    # 0 is the candidate, 1 the first reference, and so on.
    text_index = np.repeat([place for texts_here in sizes for place in range(texts_here)], lengths)
    text_end = np.repeat(np.cumsum(lengths), lengths)

    matches = np.zeros((len(segments), orders), np.int64)
    # An n-gram's id is made from the id of its first n − 1 words and the id of its last word. For
    # unigrams the segment's index is that prefix, so that no two segments share an id.
    starts, prefix = np.arange(size), segment
    for n in range(1, orders + 1):
        distinct, gram = np.unique(prefix * size + word[starts + n - 1], return_inverse=True)
        # A row for each n-gram, with its count in the candidate and then in each reference.
        cells = gram * most_texts + text_index[starts]
        counts = np.bincount(cells, minlength=len(distinct) * most_texts).reshape(-1, most_texts)
        clipped = np.minimum(counts[:, 0], reduce(np.maximum, counts.T[1:]))
        segment_of_gram = np.empty(len(distinct), np.int64)
        segment_of_gram[gram] = segment[starts]
        matches[:, n - 1] = np.bincount(segment_of_gram, weights=clipped, minlength=len(segments))
        # Only an n-gram that matches can begin a longer one that does.
        goes_on = (clipped[gram] > 0) & (starts + n < text_end[starts])
        starts, prefix = starts[goes_on], gram[goes_on]
    rows: list[list[int]] = matches.tolist()
    return rows
