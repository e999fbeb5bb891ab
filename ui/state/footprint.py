"""An estimate of an object's size in bytes, fast enough to use on a million rows."""

import gc
import sys
from types import FunctionType, ModuleType

import numpy as np

# If an object has many parts, about this many are measured and the rest are extrapolated.
_SAMPLE = 32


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
        if id(thing) in seen or isinstance(thing, type | ModuleType):
            continue
        seen.add(id(thing))
        total += stands_for * sys.getsizeof(thing)
        if not (parts := _parts(thing)):
            continue
        # An odd stride samples both the keys and the values of a dictionary.
        sample = parts[:: len(parts) // _SAMPLE | 1]
        ids = list(map(id, sample))
        for part in {id(part): part for part in sample}.values():
            # A part that occurs twice, such as a label, is shared, so it is counted only once.
            is_shared = ids.count(id(part)) > 1
            waiting.append((part, 1 if is_shared else stands_for * len(parts) / len(sample)))
    return round(total)
