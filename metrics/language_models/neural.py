"""Perplexity of a text under a neural language model, with its record and its code snippet."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from .. import checks
from ..checks import InputError
from ..core.budget import Budget, Rescore
from ..core.evidence import Table
from ..core.explanation import Arguments, Explanation, Outline, Stage, Story
from ..core.exploration import Exploration
from ..core.metric import Practice
from ..core.outline import Tile
from ..core.routes import Link
from ..core.settings import Choice, Switch, values
from ..core.snippet import Files, Snippet
from ..core.source import Read, Source
from ..core.terms import given
from ..core.values import decimal
from ..models import hub
from ..models.model import predictions
from ..reading.decoding import decode
from .explain import make_story, outline, shaded
from .formula import Surprises, Token
from .perplexity import PERPLEXITY

_NO_START = (
    "With no start token, the first token is context only: it is not scored, nor are its bytes."
)


def model_perplexity(
    text: str,
    *,
    model: str = hub.DEFAULT_MODEL,
    start_token: bool = True,
    download: bool = True,
    progress: Callable[[float], object] | None = None,
) -> Explanation[Surprises]:
    """Compute the perplexity of a text by running a language model on the CPU.

    A model that is missing is downloaded, after its size has been printed on stderr.
    """
    start_token = checks.flag(start_token, "start_token")
    if not checks.text(text, "The text"):
        raise InputError("The text is empty. Type some text to score.")
    if not (folder := hub.find(checks.option(model, "model", hub.model_names()))):
        if not download:
            raise InputError(f"{model} is not on this machine yet.")
        folder = hub.download_with_notice(model)
    tokens = [
        Token(piece, None if logprob is None else given("surprisal", -logprob), None, rank, top)
        for piece, logprob, rank, top in predictions(folder, text, start_token, progress)
    ]
    surprises = Surprises([tokens])
    return Explanation(
        metric="model_perplexity",
        title=f"Perplexity under {model}",
        inputs={"text": text},
        settings={"model": model, "start_token": start_token},
        results=surprises.results | surprises.by_length,
        headline=("perplexity", "word_perplexity", "bits_per_byte"),
        detail=surprises,
        make_story=lambda e: make_story(e, notes=[] if start_token else [_NO_START]),
        make_outline=outline,
    )


def _of_side(side: str, stages: list[Stage]) -> list[Stage]:
    return [replace(stage, title=f"{side} text: {stage.title.lower()}") for stage in stages]


def side_by_side(
    first: Explanation[Surprises], second: Explanation[Surprises]
) -> Explanation[None]:
    """Join two explanations into one. The keys of the second's results, text and model end in 2."""
    sides = {"First": first, "Second": second}
    results = {
        key + suffix: replace(result, title=f"{result.title}, {side.lower()} text")
        for (side, e), suffix in zip(sides.items(), ("", "_2"), strict=True)
        for key, result in e.results.items()
    }
    rows = [(side, e.inputs["text"], e.settings["model"]) for side, e in sides.items()]
    texts = Table(("Which", "Text", "Model"), rows, kind="words")
    headline = [key + suffix for key in ("perplexity", "bits_per_byte") for suffix in ("", "_2")]

    def joint_story(_: Explanation[None]) -> Story:
        one, other = (decimal(e["perplexity"].value) for e in sides.values())
        summary = f"The first text has a perplexity of {one}, and the second has {other}."
        stages = [Stage("The two texts", "Each text is scored on its own.", evidence=[texts])]
        for side, e in sides.items():
            stages += _of_side(side, list(e.stages))
        return Story(summary, stages, list(dict.fromkeys([*first.notes, *second.notes])))

    def joint_outline(_: Explanation[None]) -> Outline:
        stages = [x for side, e in sides.items() for x in _of_side(side, list(e.outline.stages))]
        tiles = [Tile(results[key]) for key in headline]
        return Outline(tiles, stages, [shaded(e.detail) for e in sides.values()])

    return Explanation(
        metric=first.metric,
        title="Two perplexities, side by side",
        inputs={**first.inputs, "text2": second.inputs["text"]},
        settings={**first.settings, "model2": second.settings["model"]},
        results=results,
        headline=headline,
        detail=None,
        make_story=joint_story,
        make_outline=joint_outline,
    )


def snippets(e: Explanation[object], files: Files | None) -> Iterator[Snippet]:
    name = "path/to/model" if e.settings["model"] == hub.LOCAL else e.settings["model"]
    start = "[model.config.bos_token_id] + " if e.settings["start_token"] else ""
    code = f"""\
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

tokenizer = AutoTokenizer.from_pretrained({name!r})
model = AutoModelForCausalLM.from_pretrained({name!r}, dtype=torch.float32)
text = {e.inputs["text"]!r}
ids = torch.tensor([{start}tokenizer.encode(text, add_special_tokens=False)])
print(model(ids, labels=ids).loss.exp().item())
"""
    yield Snippet("transformers", code, ["perplexity"], ["model", "start_token"])


def _read(file: bytes) -> Read:
    notes: list[str] = []
    return {"text": decode(file, notes).removesuffix("\n")}, notes


def _rescorer(e: Explanation[Surprises], keys: Sequence[str], budget: Budget) -> Rescore:
    """Return a function that runs the model again with changed settings.

    Each change takes a whole forward pass. Its cost is set high, so that opening a link cannot
    start one on a long text.
    """

    def rescore(changes: Arguments) -> Explanation[object]:
        budget.spend(1_000 * len(e.detail.scored))
        return model_perplexity(**{**e.inputs, **e.settings, **changes}, progress=budget.progress)

    return rescore


_MODELS = dict.fromkeys(hub.model_names(), "")
_SIZES = " or ".join(f"{hub.PUBLISHED[name].megabytes} MB" for name in hub.language_models())
MODEL_PERPLEXITY = replace(
    PERPLEXITY,
    score=model_perplexity,
    command="perplexity --model",
    # There is no perfect input, because a neural model gives no text a probability of 1.
    source=Source(PERPLEXITY.source.inputs, {"text": "we like tea"}, perfect={}, read=_read),
    settings=[
        # Trying another model could start a download.
        Choice(
            "model",
            f"A real model ({_SIZES} to download)",
            _MODELS,
            default=hub.model_names()[0],
            tries=values(),
        ),
        Switch("start_token", "Start token", default=True),
    ],
    diagnostics=replace(PERPLEXITY.diagnostics, rescorer=_rescorer),
    practice=Practice(),
    snippets=snippets,
    exploration=Exploration(compared=["perplexity", "bits_per_byte"], opens_files=True),
    link=Link("perplexity", lambda e: {"source": "model", **e.inputs}),
    intakes=(),
)
