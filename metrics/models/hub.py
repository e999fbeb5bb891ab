"""Finding and downloading a model's files, which are kept in the Hugging Face cache."""

import hashlib
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import urlsplit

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
    # A sentence on what still works if the model cannot be had.
    without_it: str = "Given probabilities and the n-gram model work without it."

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    @property
    def megabytes(self) -> int:
        return round(self.size / 10**6)


ENCODER = "distilbert/distilbert-base-uncased"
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
    ENCODER: Published(
        "12040accade4e8a0f71eabdb258fecc2e7e948be",
        (
            ModelFile(
                "config.json",
                483,
                "69c94b0222d5d1f4b0ad027ca7416cdafb98378cbbb8305d0bf47c9365c60c83",
            ),
            ModelFile(
                "tokenizer.json",
                466_062,
                "ce64fce797c24f68df90b40a3f74f579b336a493db14bd583fd520ea0d8c9a98",
            ),
            ModelFile(
                "model.safetensors",
                267_954_768,
                "5e3f1108e3cb34ee048634875d8482665b65ac713291a7e32396fb18f6ff0063",
            ),
        ),
        "The lessons and their examples work without it.",
    ),
}
DEFAULT_MODEL = next(iter(PUBLISHED))


def language_models() -> list[str]:
    """Return the published models that predict the next token."""
    return [name for name in PUBLISHED if name != ENCODER]


def model_names() -> list[str]:
    return [LOCAL, *language_models()] if os.environ.get(FOLDER_VARIABLE) else language_models()


def downloads_allowed() -> bool:
    return os.environ.get(DOWNLOADS_VARIABLE, "on").lower() not in {"off", "0", "false", "no"}


def server_name() -> str:
    """Return the name of the server that downloads come from: the hub, or a mirror of it."""
    from huggingface_hub.constants import ENDPOINT

    # Visitors see this name, and a mirror's address may hold a password.
    host = (urlsplit(ENDPOINT).netloc or ENDPOINT).rpartition("@")[2]
    return host if host == "huggingface.co" else f"the mirror {host} (HF_ENDPOINT)"


def _folder(model: str) -> Path:
    # The cache's layout is documented, and importing the client to ask it takes half a second.
    from huggingface_hub.constants import HF_HUB_CACHE

    repository = f"models--{model.replace('/', '--')}"
    return Path(HF_HUB_CACHE, repository, "snapshots", PUBLISHED[model].revision)


def _is_cached(model: str, file: ModelFile) -> bool:
    """Return whether the file is in the cache. One of the wrong size counts as missing."""
    path = _folder(model) / file.name
    return path.is_file() and path.stat().st_size == file.size


def find(model: str) -> Path | None:
    """Return the model's folder, or None if it is not on this machine. No server is contacted."""
    if model == LOCAL:
        return Path(os.environ[FOLDER_VARIABLE])
    is_complete = all(_is_cached(model, file) for file in PUBLISHED[model].files)
    return _folder(model) if is_complete else None


def _not_downloaded(model: str, reason: str) -> InputError:
    return InputError(f"{model} could not be downloaded: {reason}. {PUBLISHED[model].without_it}")


def check_downloadable(model: str) -> None:
    """Refuse a download that a setting on this machine forbids."""
    from huggingface_hub.constants import HF_HUB_OFFLINE

    if not downloads_allowed():
        raise InputError(f"{model} is not on this machine, and downloads are turned off.")
    if HF_HUB_OFFLINE:
        variable = "HF_HUB_OFFLINE" if os.environ.get("HF_HUB_OFFLINE") else "TRANSFORMERS_OFFLINE"
        raise _not_downloaded(model, f"offline mode is on, because {variable} is set")


def _fetch(model: str, file: ModelFile, report: Callable[[int], object]) -> None:
    """Download one file, and put it into the cache if its checksum is right.

    `report` is called with the number of the file's bytes received so far.
    """
    from huggingface_hub.constants import ENDPOINT, HF_HUB_CACHE

    from .transfer import TransferError, receive

    url = f"{ENDPOINT}/{model}/resolve/{PUBLISHED[model].revision}/{file.name}"
    try:
        Path(HF_HUB_CACHE).mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix="incomplete-", dir=HF_HUB_CACHE) as temporary:
            partial = Path(temporary, file.name)
            with partial.open("w+b") as target:
                receive(url, target, file.size, report)
                target.seek(0)
                if hashlib.file_digest(target, "sha256").hexdigest() != file.sha256:
                    raise TransferError(f"sent a {file.name} that is damaged: its checksum differs")
            # A damaged copy may be a link that the hub's client made. Its target is replaced.
            path = (_folder(model) / file.name).resolve()
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(partial, path)
    except TransferError as error:
        raise _not_downloaded(model, f"{server_name()} {error}") from error
    except OSError as error:
        reason = f"{error.strerror.lower()}, in {HF_HUB_CACHE}" if error.strerror else str(error)
        raise _not_downloaded(model, reason) from error


def download(model: str, progress: Callable[[float], object] | None = None) -> Path:
    """Download the model's missing files and return their folder.

    `progress` is called with the fraction done. Without it, a progress bar goes to a terminal.
    """
    from tqdm import tqdm

    check_downloadable(model)
    total, done = PUBLISHED[model].size, 0
    with tqdm(total=total, unit="B", unit_scale=True, disable=True if progress else None) as bar:

        def report(received: int) -> None:
            bar.update(done + received - bar.n)
            if progress:
                progress((done + received) / total)

        for file in PUBLISHED[model].files:
            if not _is_cached(model, file):
                _fetch(model, file, report)
            done += file.size
    return _folder(model)


def download_with_notice(model: str) -> Path:
    """Print the model's size on stderr, then download it and return its folder."""
    check_downloadable(model)
    print(f"Downloading {model}: {PUBLISHED[model].megabytes} MB.", file=sys.stderr)
    return download(model)
