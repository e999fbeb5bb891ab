"""The button that downloads a model. It is the only way in which a page starts a download."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import streamlit as st

from metrics import InputError
from metrics.models import hub

from .. import show

# A download outlives the rerun that started it, and everyone who asks for it shares it.
_downloader = ThreadPoolExecutor(1)
_downloads: dict[str, Future[Path]] = {}
_received: dict[str, float] = {}


def _start(model: str) -> None:
    if model not in _downloads or _downloads[model].done():
        _received[model] = 0
        _downloads[model] = _downloader.submit(
            hub.download, model, lambda share: _received.update({model: share})
        )


def require_model(model: str, slot: str) -> None:
    """Return once the model is on this machine; until then, offer to download it."""
    if hub.find(model):
        return
    if not hub.downloads_allowed():
        raise InputError(
            f"{model} is not on this server, and its host has turned downloads off. "
            + hub.PUBLISHED[model].without_it
        )
    hub.check_downloadable(model)
    size = hub.PUBLISHED[model].megabytes
    label = f"Download {model.rpartition('/')[2]} ({size} MB)"
    clicked = st.button(label, key=f"download-{slot}", type="primary")
    if clicked:
        _start(model)
    job = _downloads.get(model)
    if not job or (job.done() and not clicked):
        raise InputError(
            f"This needs {model}, a one-time download of {size} MB from {hub.server_name()}. "
            "It then runs on this machine; your text is sent nowhere. "
            + hub.PUBLISHED[model].without_it
        )
    with show.progress(f"Downloading {size} MB") as progress:
        while not job.done():
            progress(_received[model])
            time.sleep(0.2)
    job.result()
    st.rerun()
