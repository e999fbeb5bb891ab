"""The record of chrF, with its exercises and its code snippets."""

from collections.abc import Iterator
from typing import Any

from ... import limits
from ...core.budget import FORMULA
from ...core.exercise import Exercise, StableRandom
from ...core.explanation import Explanation
from ...core.exploration import Exploration, Sweep
from ...core.metric import PART, SCORE, Criterion, Diagnostics, Metric, Practice
from ...core.routes import Link
from ...core.snippet import Files, Snippet
from ...core.values import as_typed
from ..exercise import pair_table, references_table
from ..inputs import AS_TEXTS, TEXT_PAIR, with_test_set
from ..routes import TWO_TEXTS, pair_keys
from ..settings import every_text
from ..snippet import normalizing_as_code, pair_as_code, segments_as_code
from ..sweeps import length_sweep, order_sweep
from .formula import Compared
from .mistakes import CORPUS_MISTAKES, MISTAKES, wrong_answers
from .score import chrf, corpus_chrf
from .settings import SETTINGS

_STEMS = "walk play cook paint jump talk lift mend fold pack kick hunt melt rent sail print"
_SETTINGS = "character unigrams and bigrams, and β = 2"


def _forms(rng: StableRandom) -> list[str]:
    """Return four forms of one word. Their lengths differ, so that precision and recall differ."""
    stem = rng.choice(_STEMS.split())
    endings = ["s", rng.choice(["ed", "er"]), rng.choice(["ing", "ers"]), "able"]
    return [stem + ending for ending in rng.shuffled(endings)]


def exercise(rng: StableRandom) -> Exercise:
    candidate, reference, *_ = _forms(rng)
    e = chrf(candidate, reference, char_order=2)
    return Exercise(f"chrF with {_SETTINGS}", pair_table(candidate, reference), e, "chrf")


def harder(rng: StableRandom) -> Exercise:
    """Return an exercise with a space to remove and two references to choose from."""
    first, *references = _forms(rng)[:3]
    candidate = f"{rng.choice(['we', 'to', 'no'])} {first}"
    e = chrf(candidate, references, char_order=2, **AS_TEXTS)
    return Exercise(f"chrF with {_SETTINGS}", references_table(candidate, references), e, "chrf")


_IMPORTS = "from sacrebleu import CHRF\n"


def _snippet(e: Explanation[object], start: str, call: str) -> Snippet:
    options = {**e.settings, "beta": as_typed(e.settings["beta"])}
    del options["normalize_unicode"]
    keywords = ", ".join(f"{name}={value}" for name, value in options.items())
    code = f"{start}\nchrf = CHRF({keywords})\nprint(chrf.{call}.score)\n"
    return Snippet("sacrebleu", code, ["chrf"], e.settings.keys(), scale=100)


def snippets(e: Explanation[object], files: Files | None) -> Iterator[Snippet]:
    imports, normalizing = normalizing_as_code(e)
    start = f"{imports}{_IMPORTS}\n{pair_as_code(e)}{normalizing}"
    yield _snippet(e, start, "sentence_score(candidate, references)")


def corpus_snippets(e: Explanation[object], files: Files | None) -> Iterator[Snippet]:
    imports, normalizing = normalizing_as_code(e)
    start = segments_as_code(e, files, f"{imports}from itertools import zip_longest\n\n{_IMPORTS}")
    streams = "streams = list(zip_longest(*references))  # all first references, all second ones, …"
    yield _snippet(e, f"{start}{normalizing}{streams}\n", "corpus_score(candidates, streams)")


def _size(e: Explanation[Any]) -> int:
    """Estimate the cost of scoring again. A candidate is counted once for each reference."""
    texts = every_text(e)
    candidates = e.inputs.get("candidates") or texts[:1]
    each = len(texts) // len(candidates) - 1
    characters = sum(map(len, texts)) + (each - 1) * sum(map(len, candidates))
    return 2 * FORMULA + characters // 3 + 3 * len(texts)


def sweeps(e: Explanation[Compared]) -> Iterator[Sweep]:
    yield length_sweep(e, ["chrf", "precision", "recall"])
    yield order_sweep(
        e.settings["char_order"],
        limits.ORDER,
        "chrF averages over the n-grams of 1 to n characters. Longer n-grams match less often.",
        lambda n: {"char_order": n},
        {key: e[key].title for key in ("chrf", "precision", "recall")},
    )


_SENTENCE = Metric(
    score=chrf,
    title="chrF",
    summary="how many character sequences a candidate shares with its references",
    source=TEXT_PAIR,
    settings=SETTINGS,
    results={"chrf": SCORE, "precision|recall": PART},
    usual=["chrf"],
    diagnostics=Diagnostics(also_called={"chrf": ["chrF2", "chrF3", "score"]}, size=_size),
    mistakes=MISTAKES,
    practice=Practice([exercise, harder], wrong_answers),
    snippets=snippets,
    criteria=[Criterion("chrf", "chrF", "chrf", {})],
    exploration=Exploration(sweeps=sweeps),
    link=Link("chrf", pair_keys),
    intakes=[TWO_TEXTS],
)
CHRF = with_test_set(_SENTENCE, corpus_chrf, mistakes=CORPUS_MISTAKES, snippets=corpus_snippets)
