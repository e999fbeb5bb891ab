"""Finding and downloading a model's files. This is the only code that can reach the network."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from .. import checks
from ..checks import InputError

# Both are read from the environment: they are for whoever runs the server, not for visitors.
FOLDER_VARIABLE = "METRIC_EXPLAINER_MODEL_DIR"
DOWNLOADS_VARIABLE = "METRIC_EXPLAINER_DOWNLOADS"
LOCAL = "local"


class ModelFile(NamedTuple):
    name: str
    size: int
    sha256: str


class Published(NamedTuple):
    revision: str
    files: tuple[ModelFile, ...]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    @property
    def megabytes(self) -> int:
        return round(self.size / 10**6)


PUBLISHED = {
    "HuggingFaceTB/SmolLM2-135M": Published(
        "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
        (
            ModelFile(
                "config.json",
                704,
                "1d556eab73b69c7f11f64c557a2f9c6f440bd4c6b89bb2584a6b498c92603843",
            ),
            ModelFile(
                "tokenizer.json",
                2_104_556,
                "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c",
            ),
            ModelFile(
                "model.safetensors",
                269_060_552,
                "80521b40281d6ce74e35c9282c22539e75aa0ac8578892b2a59955ef78d55da1",
            ),
        ),
    ),
    "distilbert/distilgpt2": Published(
        "2290a62682d06624634c1f46a6ad5be0f47f38aa",
        (
            ModelFile(
                "config.json",
                762,
                "4ec5947c1d59fee6212cdf3b0ec1a53eac02092554c5ff0a733488cbd2c64f3a",
            ),
            ModelFile(
                "tokenizer.json",
                1_355_256,
                "8414cab924d8b9b33013f0d221c5862f365ee9be39c5c2bfae8a5a9e970478a6",
            ),
            ModelFile(
                "model.safetensors",
                352_824_413,
                "e1ff18884359fe8beb795a5f414feb85a6ce3d929ad019c0d958c039d2b94a1b",
            ),
        ),
    ),
}
DEFAULT_MODEL = next(iter(PUBLISHED))


def model_names() -> list[str]:
    return [LOCAL, *PUBLISHED] if os.environ.get(FOLDER_VARIABLE) else list(PUBLISHED)


def downloads_allowed() -> bool:
    return os.environ.get(DOWNLOADS_VARIABLE, "on").lower() not in {"off", "0", "false", "no"}


def _cached(model: str, file: ModelFile) -> Path | None:
    """Return the file's path in the Hugging Face cache, or None if it is missing.

    A file of the wrong size is damaged, so it counts as missing and is downloaded again.
    """
    # The cache's layout is documented, and importing the client to ask it takes half a second.
    from huggingface_hub.constants import HF_HUB_CACHE

    repository = f"models--{model.replace('/', '--')}"
    path = Path(HF_HUB_CACHE, repository, "snapshots", PUBLISHED[model].revision, file.name)
    return path if path.is_file() and path.stat().st_size == file.size else None


def find(model: str) -> Path | None:
    """Return the model's folder, or None if it is not on this machine. No server is contacted."""
    if checks.option(model, "model", model_names()) == LOCAL:
        return Path(os.environ[FOLDER_VARIABLE])
    paths = [_cached(model, file) for file in PUBLISHED[model].files]
    return paths[0].parent if paths[0] and all(paths) else None


class _DamagedError(Exception):
    """A downloaded file does not match its published checksum."""


def _fetch(model: str, file: ModelFile, report: Callable[[float], object] | None) -> Path:
    """Download one file, verify its checksum and return its path.

    `report` is called with the number of the file's bytes received so far.
    """
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import tqdm

    class Reporting(tqdm):
        """A hidden progress bar that passes the byte count to `report`.

        The client counts each byte twice: when it arrives, and when it is written.
        """

        arrived = written = 0.0

        def __init__(self, *arguments: object, **options: object) -> None:
            super().__init__(*arguments, **{**options, "disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            self.written += n or 0
            self.update_transfer(0)

        def update_transfer(self, n: float) -> None:
            self.arrived += n
            if report:
                report(min(max(self.arrived, self.written), file.size))

        def set_transfer_postfix_str(self, *arguments: object, **options: object) -> None:
            """Do nothing. The client calls this on any bar that has `update_transfer`."""

    # Forcing replaces a damaged copy. It also makes the client give up on a silent hub after one
    # timeout, where it would otherwise ask six more times, for a minute each.
    path = Path(
        hf_hub_download(
            model,
            file.name,
            revision=PUBLISHED[model].revision,
            force_download=True,
            tqdm_class=Reporting if report else None,
        )
    )
    with path.open("rb") as content:
        digest = hashlib.file_digest(content, "sha256").hexdigest()
    if digest != file.sha256:
        # The cached path is a symbolic link, so delete both its target and the link.
        path.resolve().unlink()
        path.unlink(missing_ok=True)
        raise _DamagedError(file.name)
    return path


def _reason(error: Exception) -> str:
    from huggingface_hub.constants import HF_HUB_CACHE

    if isinstance(error, _DamagedError):
        return f"its {error} arrived damaged, and was removed from {HF_HUB_CACHE}"
    if isinstance(error, OSError) and error.errno:
        return f"{os.strerror(error.errno).lower()}, in {HF_HUB_CACHE}"
    # Being offline raises the same error as a missing file; the cause tells them apart.
    status = getattr(getattr(error.__cause__ or error, "response", None), "status_code", None)
    why = f"answered {status}" if status else "cannot be reached, or stopped sending"
    return f"huggingface.co {why}. No partial file is left in {HF_HUB_CACHE}"


def download(model: str, progress: Callable[[float], object] | None = None) -> Path:
    """Download the model's missing files and return their folder.

    `progress` is called with the fraction done. Without it, the client's own bar goes to stderr.
    """
    if not downloads_allowed():
        raise InputError(f"{model} is not on this machine, and downloads are turned off.")
    # Left to itself, the Xet client waits many minutes for a server that has gone silent.
    os.environ.setdefault("HF_XET_CLIENT_READ_TIMEOUT", "15s")
    os.environ.setdefault("HF_XET_CLIENT_RETRY_MAX_ATTEMPTS", "2")
    done = 0

    def report(received: float) -> None:
        if progress:
            progress((done + received) / PUBLISHED[model].size)

    try:
        for file in PUBLISHED[model].files:
            path = _cached(model, file) or _fetch(model, file, report if progress else None)
            done += file.size
    except Exception as error:  # The client raises its own errors, its transport's and the disk's.
        raise InputError(
            f"{model} could not be downloaded: {_reason(error)}. "
            "Given probabilities and the n-gram model work without it."
        ) from error
    return path.parent
