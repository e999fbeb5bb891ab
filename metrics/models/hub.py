"""Where a model's files are. This is the only code that can reach the network."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from .. import checks
from ..checks import InputError

# Both are read from the environment: they are for whoever runs the server, not for visitors.
FOLDER_VARIABLE = "METRIC_EXPLAINER_MODEL_DIR"
DOWNLOADS_VARIABLE = "METRIC_EXPLAINER_DOWNLOADS"
FILES = ("config.json", "tokenizer.json", "model.safetensors")
LOCAL = "local"


class Published(NamedTuple):
    revision: str
    megabytes: int


PUBLISHED = {
    "HuggingFaceTB/SmolLM2-135M": Published("93efa2f097d58c2a74874c7e644dbc9b0cee75a2", 271),
    "distilbert/distilgpt2": Published("2290a62682d06624634c1f46a6ad5be0f47f38aa", 354),
}
DEFAULT_MODEL = next(iter(PUBLISHED))


def model_names() -> list[str]:
    return [LOCAL, *PUBLISHED] if os.environ.get(FOLDER_VARIABLE) else list(PUBLISHED)


def downloads_allowed() -> bool:
    return os.environ.get(DOWNLOADS_VARIABLE, "on").lower() not in {"off", "0", "false", "no"}


def find(model: str) -> Path | None:
    """The folder that holds the model, if it is on this machine. Asks no server."""
    if checks.option(model, "model", model_names()) == LOCAL:
        return Path(os.environ[FOLDER_VARIABLE])
    from huggingface_hub import try_to_load_from_cache

    paths = [
        try_to_load_from_cache(model, name, revision=PUBLISHED[model].revision) for name in FILES
    ]
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None


def download(model: str, progress: Callable[[float], object] | None = None) -> Path:
    """Without `progress`, the hub's own bar goes to stderr."""
    if not downloads_allowed():
        raise InputError(f"{model} is not on this machine, and downloads are turned off.")
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import tqdm

    revision, megabytes = PUBLISHED[model]

    class Reporting(tqdm):
        received = 0.0

        def __init__(self, *arguments: object, **options: object) -> None:
            super().__init__(*arguments, **{**options, "disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            Reporting.received += n or 0
            if progress:
                progress(min(Reporting.received / (megabytes * 10**6), 1))

    try:
        bar = Reporting if progress else None
        paths = [hf_hub_download(model, name, revision=revision, tqdm_class=bar) for name in FILES]
    except Exception as error:  # The client raises its own errors, its transport's and the disk's.
        # Being offline raises the same error as a missing file; the cause tells them apart.
        status = getattr(getattr(error.__cause__ or error, "response", None), "status_code", None)
        why = f"huggingface.co answered {status}" if status else "huggingface.co cannot be reached"
        if getattr(error, "errno", None) and getattr(error, "strerror", None):
            why = str(getattr(error, "strerror", "")).lower()
        raise InputError(
            f"{model} could not be downloaded: {why}. "
            "Given probabilities and the n-gram model work without it."
        ) from error
    return Path(paths[0]).parent
