"""A model's tensors, by their names without the model's prefix."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..checks import InputError

Array = NDArray[np.float32]


class Weights:
    """Tensors become float32 one at a time, so memory holds little more than the file."""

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

    def __getitem__(self, name: str) -> Array:
        stored = self._file.get_slice(self._names[name]) if name in self else None
        if stored is None or stored.get_dtype() not in {"F32", "F16", "BF16"}:
            raise InputError(f"The model is not supported: it has no floating-point tensor {name}.")
        return np.asarray(self._file.get_tensor(self._names[name]), np.float32)
