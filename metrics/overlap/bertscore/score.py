"""The public function of BERTScore."""

from functools import partial

from ... import checks
from ...checks import Numeric
from ...core.explanation import Arguments, Explanation, Stage, Story
from ...core.progress import Progress
from ...core.terms import given, step
from ...core.values import Undefined
from ...models.encoder import LAYERS
from ...text.texts import References, one_text, reference_list
from ..inputs import score_pair
from .explain import make_story, outline
from .formula import BASELINES, DEFAULT_LAYER, NAMES, Matched, counted
from .similarity import similarities

_HEADLINE = "f1", "precision", "recall"


def bertscore(
    candidate: str,
    references: References,
    *,
    layer: Numeric = DEFAULT_LAYER,
    rescale: bool = False,
    references_as: str | None = None,
    download: bool = False,
    progress: Progress | None = None,
) -> Explanation[Matched | None]:
    """Compute BERTScore's precision, recall and F1 with DistilBERT, as the bert-score library does.

    The model is fetched only if `download` is set. The lessons' texts need no model. If a text is
    empty, every result is undefined and `detail` is None.

    >>> round(bertscore("Two pills.", "The doctor gave the patient two pills.")["f1"], 4)
    0.7923
    """
    settings = {
        "layer": checks.whole(layer, "The layer", 0, LAYERS),
        "rescale": checks.flag(rescale, "rescale"),
    }
    score = partial(_score, settings, checks.flag(download, "download"), progress)
    return score_pair(score, candidate, references, references_as)


def _score(
    settings: Arguments,
    download: bool,
    progress: Progress | None,
    candidate: str,
    references: References,
) -> Explanation[Matched | None]:
    listed = reference_list(references)
    names = [f"Reference {n}" for n in range(1, len(listed) + 1)]
    names = ["The candidate", *(names if listed[1:] else ["The reference"])]
    texts = {name: one_text(x, name) for name, x in zip(names, [candidate, *listed], strict=True)}
    inputs = {"candidate": candidate, "references": listed}
    if blank := [name for name, text in texts.items() if not text.strip()]:
        return _undefined(inputs, settings, f"{blank[0].lower()} is empty")
    pairs = similarities(texts, download, progress)
    for name, tokens in zip(
        names, [pairs[0].candidate, *(x.reference for x in pairs)], strict=True
    ):
        if not counted(tokens):
            return _undefined(inputs, settings, f"{name.lower()} has no token that the model reads")
    layer = settings["layer"]
    return explained(Matched(pairs, layer, BASELINES[layer], settings["rescale"]), inputs, settings)


def explained(matched: Matched, inputs: Arguments, settings: Arguments) -> Explanation[Matched]:
    """Return the explanation of these similarities, whether they are the model's or made up."""
    return Explanation(
        metric="bertscore",
        title="BERTScore",
        inputs=inputs,
        settings=settings,
        results=matched.results,
        headline=_HEADLINE,
        detail=matched,
        make_story=make_story,
        make_outline=outline,
    )


def _undefined(inputs: Arguments, settings: Arguments, reason: str) -> Explanation[None]:
    results = {
        key: step(title, given("no tokens to match", Undefined(reason)), symbol)
        for key, (title, symbol) in NAMES.items()
    }
    says = "BERTScore matches the tokens of two texts, so each text needs at least one token."
    stage = Stage("Match the tokens", says, list(results.values()))
    story = Story(f"BERTScore is undefined, because {reason}.", [stage])
    return Explanation(
        "bertscore", "BERTScore", inputs, settings, results, _HEADLINE, None, lambda _: story
    )
