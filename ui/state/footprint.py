"""An estimate of an object's size in bytes, fast enough to use on a million rows."""

import gc
import sys
from collections import Counter
from itertools import repeat
from types import FunctionType, ModuleType

import numpy as np

# If an object has many parts, about this many are measured and the rest are extrapolated.
_SAMPLE = 32
_SHARED = type, ModuleType


def _parts(thing: object) -> list[object]:
    if isinstance(thing, np.ndarray):
        return [thing.base]
    if isinstance(thing, FunctionType):
        return list(thing.__closure__ or ())  # Its globals belong to the whole process.
    return gc.get_referents(thing)


def footprint(root: object) -> int:
    total, seen, waiting = 0.0, set(), [(root, 1.0)]
    while waiting:
        thing, stands_for = waiting.pop()
        if id(thing) in seen or isinstance(thing, _SHARED):
            continue
        seen.add(id(thing))
        total += stands_for * sys.getsizeof(thing)
        if not (parts := _parts(thing)):
            continue
        # An odd stride samples both the keys and the values of a dictionary.
        sample = parts[:: len(parts) // _SAMPLE | 1]
        share, distinct = stands_for * len(parts) / len(sample), set(map(id, sample))
        if len(distinct) == len(sample):
            waiting += zip(sample, repeat(share))
            continue
        # A part that occurs twice, such as a label, is shared, so it is counted only once.
        copies = Counter(map(id, sample))
        waiting += [(part, share if copies[id(part)] == 1 else 1) for part in sample]
    return round(total)
