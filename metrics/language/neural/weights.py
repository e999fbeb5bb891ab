"""A safetensors file, mapped into memory. numpy has no bfloat16, so the format is read here."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...checks import InputError

Array = NDArray[np.float32]
_TYPES = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}


class Weights:
    """Tensors become float32 one at a time, so memory holds little more than the file."""

    def __init__(self, path: Path) -> None:
        file = np.memmap(path, mode="r")
        start = 8 + int.from_bytes(file[:8].tobytes(), "little")
        header = json.loads(file[8:start].tobytes())
        header.pop("__metadata__", None)
        self._data = file[start:]
        self._entries = {
            name.removeprefix("transformer.").removeprefix("model."): entry
            for name, entry in header.items()
        }

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def __getitem__(self, name: str) -> Array:
        return self.rows(name, slice(None))

    def rows(self, name: str, which: slice | list[int]) -> Array:
        entry = self._entries.get(name)
        if entry is None or entry["dtype"] not in _TYPES:
            raise InputError(f"The model is not supported: it has no floating-point tensor {name}.")
        begin, end = entry["data_offsets"]
        stored = np.frombuffer(self._data[begin:end], _TYPES[entry["dtype"]]).reshape(
            entry["shape"]
        )[which]
        if entry["dtype"] == "BF16":  # the upper half of a float32
            return np.left_shift(stored, 16, dtype=np.uint32).view(np.float32)
        return np.require(stored, np.float32, "A")
