"""A model's tensors, looked up by name without the prefix that names the whole model."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .files import read_json, reading, unsupported

Array = NDArray[np.float32]
# The number of rows of a vocabulary matrix to read at once, so that they stay in the CPU cache.
_BLOCK = 512
_PREFIX = re.compile(r"^(transformer\.)?(model\.|distilbert\.)?")


def _files(folder: Path) -> list[Path]:
    """Return the model's one safetensors file, or the shards that its index names."""
    whole, index = folder / "model.safetensors", folder / "model.safetensors.index.json"
    if (folder / "adapter_config.json").exists():
        raise unsupported("it has an adapter (adapter_config.json). Merge that into the weights")
    if whole.exists() or not index.exists():
        return [whole]
    with reading(index):
        return [folder / name for name in sorted(set(read_json(index)["weight_map"].values()))]


class Weights:
    """The tensors of the safetensors files in a folder.

    They are converted to float32 one at a time, so memory holds little more than the files.
    """

    def __init__(self, folder: Path) -> None:
        import ml_dtypes  # noqa: F401  (importing it teaches numpy bfloat16)
        from safetensors import safe_open

        self._places: dict[str, tuple[Any, str]] = {}
        for path in _files(folder):
            with reading(path):
                file = safe_open(path, "numpy")
            for name in file.keys():  # noqa: SIM118  (the file is not a dict)
                self._places[_PREFIX.sub("", name)] = file, name

    def __contains__(self, name: str) -> bool:
        return name in self._places

    def _stored(self, name: str) -> Any:
        if name not in self:
            raise unsupported(f"it has no tensor {name}")
        file, full_name = self._places[name]
        stored = file.get_slice(full_name)
        if stored.get_dtype() not in {"F32", "F16", "BF16"}:
            raise unsupported(f"its {name} is of type {stored.get_dtype()}, not F32, F16 or BF16")
        return stored

    def __getitem__(self, name: str) -> Array:
        return np.asarray(self._stored(name)[:], np.float32)

    def rows(self, name: str, numbers: Sequence[int]) -> Array:
        stored = self._stored(name)
        count = stored.get_shape()[0]
        if beyond := [number for number in numbers if not 0 <= number < count]:
            raise unsupported(f"its {name} has {count:,} rows, and none for the id {beyond[0]}")
        return np.vstack([stored[number : number + 1] for number in numbers]).astype(np.float32)

    def blocks(self, name: str) -> Iterator[Array]:
        """Yield the whole matrix in blocks of rows."""
        stored = self._stored(name)
        rows = stored.get_shape()[0]
        for start in range(0, rows, _BLOCK):
            yield np.asarray(stored[start : min(start + _BLOCK, rows)], np.float32)
