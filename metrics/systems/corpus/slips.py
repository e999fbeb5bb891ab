"""What `why` needs for a test set's mean ROUGE, on top of what it has for its BLEU."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...checks import InputError
from ...overlap.bleu import printout as bleu_printout
from ...overlap.bleu import rescoring
from ...overlap.cost import about_tokens, every_text
from ...overlap.effects import cut_differently, segments_of
from ...overlap.pooling import segment_mean, short_as_zero
from ...overlap.rouge import coco
from ...overlap.rouge.formula import RougeWorking
from ...overlap.rouge.printout import library_of, printed_variants
from ...overlap.rouge.score import work_out
from ...overlap.rouge.settings import PRESETS, rouge_settings
from ...text.texts import Text
from ...working.budget import FORMULA, Budget, Rescore
from ...working.explanation import Arguments, Explanation
from ...working.printout import Clues, Printout
from ...working.progress import Progress, reporting
from ...working.slips import RARE, FormulaSlip
from ...working.terms import Step, Term
from .score import ROUGE_SETTINGS, VARIANTS

MEAN_ROUGES = [f"mean_rouge{variant}" for variant in VARIANTS]
_BOOTSTRAP = (
    "evaluate and rouge_score’s aggregator print an estimate from random resamples, which lies "
    "near the mean but not on it. Average the scores of the segments to get the mean itself."
)


def _cost(e: Explanation[Any]) -> int:
    """Of one variant over the whole test set."""
    texts = every_text(e)
    return about_tokens(texts) + (len(texts) - len(e.inputs["candidates"])) * FORMULA // 3


def _mean(
    inputs: Arguments,
    key: str,
    score: Callable[[RougeWorking], Term] = lambda working: working.scores.f1,
    progress: Progress | None = None,
    **chosen: Any,
) -> Step:
    settings = rouge_settings(**{"variant": key.removeprefix("mean_rouge"), **chosen})
    scores = []
    for i in reporting(len(inputs["candidates"]), progress):
        texts = inputs["candidates"][i], *inputs["references"][i]
        ours, *theirs = (Text("Reference", text, settings.tokenizing) for text in texts)
        scores.append(score(work_out(ours, theirs, settings)).float_or_none)
    counted = short_as_zero(scores, inputs, settings.tokenizing)
    return segment_mean(f"ROUGE-{settings.variant}", counted)


def rouge_slips(e: Explanation[Any]) -> Iterator[FormulaSlip[Any]]:
    cost = _cost(e)

    def slip(description: str, results: Sequence[str], **how: Any) -> FormulaSlip[Any]:
        def work(there: Explanation[Any], key: str) -> Term:
            return _mean(there.inputs, key, **{"preset": "rouge-score", **how}).formula

        return FormulaSlip(description, results, work, cost=cost, rarity=RARE)

    yield slip(
        "the mean of rouge_score’s precision", MEAN_ROUGES, score=lambda w: w.scores.precision
    )
    yield slip("the mean of rouge_score’s recall", MEAN_ROUGES, score=lambda w: w.scores.recall)
    for says, cutting in ("", {}), (", on words split at spaces", coco.AS_TYPED):
        yield replace(
            slip(
                coco.DESCRIPTION + says,
                ["mean_rougeL"],
                score=lambda working: coco.f_beta(working.each),
                preset="textbook",
                **cutting,
            ),
            effect=coco.EFFECT,
        )


def rouge_preset_effect(ours: Explanation[object], theirs: Explanation[object]) -> str:
    here, there = (PRESETS[e.settings["rouge_preset"]] for e in (ours, theirs))
    segments = segments_of(theirs)
    phrases = [cut_differently(segments, here.tokenizing, there.tokenizing)]
    if here.several != there.several and any(len(texts) > 2 for texts in segments):
        is_pooled = there.several == "pooled"
        phrases.append("it pools the references" if is_pooled else "it keeps the best reference")
    too_short = "it counts 0 for a right candidate that is too short to score, which we leave out"
    return "; ".join(filter(None, phrases)) or (too_short if here.undefined_as is None else "")


def rouge_stem_effect(ours: Explanation[object], theirs: Explanation[object]) -> str:
    if theirs.settings["rouge_stem"]:
        return "it cuts words to their stems, as rouge_score does with use_stemmer=True"
    return "it leaves words whole, so that “cats” does not match “cat”"


def rescorer(e: Explanation[Any], keys: Sequence[str], budget: Budget) -> Rescore:
    """BLEU and ROUGE share only the texts, so a trial works out just those that it can move."""
    bleu_again = rescoring.rescorer(e, keys, budget)
    rouge_keys = [key for key in keys if key in MEAN_ROUGES]

    cost = _cost(e)

    def rescore(changes: Arguments) -> Explanation[object]:
        inputs = {name: changes.get(name, value) for name, value in e.inputs.items()}
        settings = changes.keys() - inputs.keys()
        of_rouge = {name: changes.get(name, e.settings[name]) for name in ROUGE_SETTINGS}
        other, results = e, dict[str, Step]()
        if settings.isdisjoint(ROUGE_SETTINGS) and len(rouge_keys) < len(keys):
            other = recounted = bleu_again(changes)
            results |= other.results
            if "mean_bleu" in keys:
                budget.spend(FORMULA * len(inputs["candidates"]))
                each, cutting = recounted.detail.batches(1), recounted.detail.settings.tokenizing
                counted = short_as_zero(list(each), inputs, cutting)
                results["mean_bleu"] = segment_mean("BLEU", counted)
        if changes and settings <= ROUGE_SETTINGS.keys():
            budget.spend(cost * len(rouge_keys))
            keywords = {ROUGE_SETTINGS[name]: value for name, value in of_rouge.items()}
            results |= {
                key: _mean(inputs, key, progress=budget.progress, **keywords) for key in rouge_keys
            }
        if not results:
            raise InputError("These changes cannot move the results that were asked about.")
        chosen = {**other.settings, **of_rouge}
        return replace(other, inputs=inputs, settings=chosen, results=results)

    return rescore


def clues(e: Explanation[Any], printout: Printout) -> Clues | None:
    variants = printed_variants(printout)
    means = {f"mean_rouge{v}": variants[v]["f1"] for v in VARIANTS if "f1" in variants.get(v, ())}
    library = {f"rouge_{name}": value for name, value in library_of(printout).items()}
    about_rouge = Clues(means, library, hint=lambda: _BOOTSTRAP) if means else None
    return bleu_printout.clues(e, printout) or about_rouge
