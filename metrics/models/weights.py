"""A model's tensors, looked up by name without the "transformer." or "model." prefix."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..checks import InputError

Array = NDArray[np.float32]
# The number of rows of a vocabulary matrix to read at once, so that they stay in the CPU cache.
_BLOCK = 512


class Weights:
    """The tensors of a safetensors file.

    They are converted to float32 one at a time, so memory holds little more than the file.
    """

    def __init__(self, path: Path) -> None:
        import ml_dtypes  # noqa: F401  (importing it teaches numpy bfloat16)
        from safetensors import safe_open

        self._file = safe_open(path, "numpy")
        self._names = {
            name.removeprefix("transformer.").removeprefix("model."): name
            for name in self._file.offset_keys()
        }

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def _stored(self, name: str) -> Any:
        stored = self._file.get_slice(self._names[name]) if name in self else None
        if stored is None or stored.get_dtype() not in {"F32", "F16", "BF16"}:
            raise InputError(f"The model is not supported: it has no floating-point tensor {name}.")
        return stored

    def __getitem__(self, name: str) -> Array:
        return np.asarray(self._stored(name)[:], np.float32)

    def rows(self, name: str, numbers: Iterable[int]) -> Array:
        stored = self._stored(name)
        return np.vstack([stored[number : number + 1] for number in numbers]).astype(np.float32)

    def blocks(self, name: str) -> Iterator[Array]:
        """Yield the whole matrix in blocks of rows."""
        stored = self._stored(name)
        rows = stored.get_shape()[0]
        for start in range(0, rows, _BLOCK):
            yield np.asarray(stored[start : min(start + _BLOCK, rows)], np.float32)
