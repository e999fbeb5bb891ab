"""Corpus BLEU of a test set, together with the means of its segments' BLEU and ROUGE scores.

The score and its explanation come first, then the mistakes, the code snippets and the record.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ..checks import InputError, Numeric
from ..core.budget import FORMULA, Budget, Rescore
from ..core.evidence import MOST_ROWS, Table, first_rows
from ..core.explanation import Arguments, Explanation, Outline, Stage, Story
from ..core.metric import SCORE
from ..core.mistakes import COMMON, RARE, USUAL, FormulaMistake
from ..core.outline import Tile
from ..core.printout import Clues, Printout
from ..core.progress import Progress, part
from ..core.settings import Choice, Switch
from ..core.snippet import Files, Snippet
from ..core.terms import Step, Term
from ..core.values import decimal, joined, plural
from ..text.texts import References
from .bleu.explain import beside_sacrebleu
from .bleu.mistakes import clues, rescorer
from .bleu.record import BLEU, corpus_snippets
from .bleu.score import corpus_bleu, pooled_bleu, sacrebleu_settings, sacrebleu_step
from .bleu.settings import Weights
from .bleu.settings import bleu_settings as checked_bleu_settings
from .distribution import distribution
from .inputs import score_test_set
from .pooling import Pooled, segment_mean, short_as_zero, short_segment_notes
from .rouge.mistakes import (
    COCO_DESCRIPTION,
    COCO_EFFECT,
    COCO_SPLIT_AT_SPACES,
    coco_f_score,
    corpus_size,
    library_of,
    mean_over_segments,
    printed_variants,
    scoring_by,
)
from .rouge.record import means_in_rouge_score
from .rouge.score import ScoreSegment, bare_f1, segment_scores
from .rouge.settings import PRESETS, rouge_settings
from .settings import cut_differently, segments_of

# Each segment's own score under each metric, by the metric's label; None is undefined.
SegmentScores = dict[str, list[float | None]]


def _short_segments(scores: SegmentScores, counted: SegmentScores) -> Iterator[str]:
    for name, own in scores.items():
        left_out = counted[name].count(None)
        yield from short_segment_notes(name, own.count(None) - left_out, left_out)


def _summary(e: Explanation[SegmentScores], pooled: Explanation[Pooled]) -> str:
    if not e["bleu"].float_or_none:
        return pooled.summary
    return (
        f"Corpus BLEU adds up the matches of {plural(len(e.detail['BLEU']), 'segment')} and scores "
        f"them once, which gives {decimal(e['bleu'].value)}. Scoring each segment alone and taking "
        f"the mean gives {decimal(e['mean_bleu'].value)}."
    )


def make_story(
    e: Explanation[SegmentScores], pooled: Explanation[Pooled], counted: SegmentScores
) -> Story:
    """Return the explanation of a test set. `counted` holds the scores that enter the means."""
    says = (
        "The same formula can score each segment on its own counts. Mean BLEU is the mean of those "
        "scores. It differs from corpus BLEU, because a short segment weighs as much as a long "
        "one, and a segment with a precision of 0 scores 0 however many of its words match."
    )
    if zeros := [f"{n:,}" for n, score in enumerate(counted["BLEU"], 1) if score == 0]:
        says += (
            f" Here BLEU counts as 0 for {'segments' if zeros[1:] else 'segment'} {joined(zeros)}."
        )
    mean = Stage("Compare with the mean BLEU", says, [e["mean_bleu"]], key="mean_bleu")
    says = (
        "ROUGE-1 counts the words that a candidate shares with its reference, ROUGE-2 the pairs of "
        "adjacent words, and ROUGE-L the most words that both have in the same order. Each segment "
        "gets an F1, the harmonic mean of the shares of the two texts that match. ROUGE does not "
        "pool its counts: a test set’s ROUGE is the mean of those F1 scores."
    )
    means = [e[key] for key in e.results if key.startswith("mean_rouge")]
    rouge = Stage("Compute the mean ROUGE", says, means, key="mean_rouge")
    notes = [*pooled.notes, *_short_segments(e.detail, counted)]
    story = Story(_summary(e, pooled), [*pooled.stages, mean, rouge], notes)
    return beside_sacrebleu(e, story, e["sacrebleu"], sacrebleu_settings(pooled))


def _segments(e: Explanation[SegmentScores]) -> Table:
    candidates, references = e.inputs["candidates"], e.inputs["references"]
    pairs = zip(candidates[:MOST_ROWS], references, strict=False)
    rows = [(ours[:300], " / ".join(theirs)[:300]) for ours, theirs in pairs]
    return Table(
        ("candidate", "references"), rows, first_rows(len(candidates), "segments"), "words"
    )


def _outline(e: Explanation[SegmentScores], summary: str) -> Outline:
    """Return the outline, which sets corpus BLEU against the mean of the segments' own BLEU."""
    tiles = [
        Tile(e["bleu"], "All segments scored together"),
        Tile(e["mean_bleu"], "Each segment scored alone"),
    ]
    stages = [e.stage(key) for key in ("p1", "brevity_penalty", "bleu", "mean_bleu")]
    lines = [tile.result for tile in tiles]
    chart = distribution("BLEU", e.detail["BLEU"], lines, e.inputs["candidates"])
    return Outline(tiles, stages, [chart], [_segments(e)], summary=summary)


def outline_with_rouge(e: Explanation[SegmentScores], key: str) -> Outline:
    """Return the outline with one of the mean ROUGE scores added, and its segments in the chart."""
    mean, name, usual = e[f"mean_{key}"], LABELS[key], e.outline
    return replace(
        usual,
        tiles=[*usual.tiles, Tile(mean, "Each segment scored alone")],
        stages=[*usual.stages, replace(e.stage("mean_rouge"), steps=[mean])],
        picture=[distribution(name, e.detail[name], [mean], e.inputs["candidates"])],
    )


VARIANTS = ("1", "2", "L")
# The metrics that are averaged over the segments, by their keys.
LABELS = {"bleu": "BLEU", **{f"rouge{v}": f"ROUGE-{v}" for v in VARIANTS}}
# The settings that belong to ROUGE, each with its name in `rouge`. All others belong to BLEU.
ROUGE_SETTINGS = {"rouge_preset": "preset", "rouge_stem": "stem"}


def corpus(
    candidates: Sequence[str],
    references: Sequence[References],
    *,
    preset: str = "textbook",
    max_order: Numeric = 4,
    weights: Weights | None = None,
    rouge_preset: str = "textbook",
    rouge_stem: bool = False,
    references_as: str | None = None,
    progress: Progress | None = None,
    **bleu_settings: object,
) -> Explanation[SegmentScores]:
    """Return the results of `corpus_bleu`, the segments' mean BLEU and ROUGE, and `sacrebleu`."""
    variants = {f"ROUGE-{v}": rouge_settings(rouge_preset, v, stem=rouge_stem) for v in VARIANTS}
    tokenizer = variants["ROUGE-1"].tokenizing
    # Load the stemmer before progress is first reported, so that a page does not count the loading
    # time as scoring time.
    tokenizer.tokens("loading")
    report = progress or (lambda share: None)
    settings = checked_bleu_settings(preset, max_order, weights, **bleu_settings)
    score = partial(pooled_bleu, settings, part(progress, 0, 10))
    pooled = score_test_set(score, candidates, references, references_as)
    sacrebleu = sacrebleu_step(pooled, part(progress, 1, 10))
    scores = {"BLEU": pooled.detail.each("bleu", part(progress, 2, 10))}
    each = segment_scores(pooled.inputs, [*variants.values()], lambda x: report(0.3 + 0.7 * x))
    scores |= zip(variants, each, strict=True)

    cutting = {"BLEU": settings.tokenizing, **dict.fromkeys(variants, tokenizer)}
    counted = {name: short_as_zero(scores[name], pooled.inputs, cutting[name]) for name in scores}
    means = {f"mean_{key}": segment_mean(name, counted[name]) for key, name in LABELS.items()}
    return Explanation(
        metric="corpus",
        title="Corpus BLEU and mean ROUGE",
        inputs=pooled.inputs,
        settings={**pooled.settings, "rouge_preset": rouge_preset, "rouge_stem": tokenizer.stem},
        results={**pooled.results, **means, "sacrebleu": sacrebleu},
        headline=("bleu", "sacrebleu", *means),
        detail=scores,
        make_story=lambda e: make_story(e, pooled, counted),
        make_outline=lambda e: _outline(e, _summary(e, pooled)),
        out_of_100=pooled.out_of_100,
    )


MEAN_ROUGES = [f"mean_rouge{variant}" for variant in VARIANTS]
_BOOTSTRAP_HINT = (
    "evaluate and rouge_score’s aggregator print an estimate from random resamples, which lies "
    "near the mean but not on it. Average the scores of the segments to get the mean itself."
)


def _mean(
    inputs: Arguments,
    key: str,
    progress: Progress | None = None,
    score: ScoreSegment = bare_f1,
    **chosen: Any,
) -> Step:
    settings = rouge_settings(**{"variant": key.removeprefix("mean_rouge"), **chosen})
    return mean_over_segments(inputs, settings, progress, score)


def rouge_mistakes(e: Explanation[Any]) -> Iterator[FormulaMistake[Any]]:
    cost = corpus_size(e)

    def mistake(description: str, results: Sequence[str], **how: Any) -> FormulaMistake[Any]:
        def work(there: Explanation[Any], key: str) -> Term:
            return _mean(there.inputs, key, **{"preset": "rouge-score", **how}).formula

        return FormulaMistake(description, results, work, cost=cost, rarity=RARE)

    yield mistake(
        "the mean of rouge_score’s precision",
        MEAN_ROUGES,
        score=scoring_by(lambda w: w.scores.precision),
    )
    yield mistake(
        "the mean of rouge_score’s recall", MEAN_ROUGES, score=scoring_by(lambda w: w.scores.recall)
    )
    for says, cutting in ("", {}), (", on words split at spaces", COCO_SPLIT_AT_SPACES):
        yield replace(
            mistake(
                COCO_DESCRIPTION + says,
                ["mean_rougeL"],
                score=scoring_by(lambda working: coco_f_score(working.each)),
                preset="textbook",
                **cutting,
            ),
            effect=COCO_EFFECT,
        )


def rouge_preset_effect(ours: Explanation[object], theirs: Explanation[object]) -> str:
    here, there = (PRESETS[e.settings["rouge_preset"]] for e in (ours, theirs))
    segments = segments_of(theirs)
    phrases = [cut_differently(segments, here.tokenizing, there.tokenizing)]
    if here.several != there.several and any(len(texts) > 2 for texts in segments):
        is_pooled = there.several == "pooled"
        phrases.append("it pools the references" if is_pooled else "it keeps the best reference")
    too_short = "it counts 0 for a correct candidate that is too short to score, which we leave out"
    return "; ".join(filter(None, phrases)) or (too_short if here.undefined_as is None else "")


def rouge_stem_effect(ours: Explanation[object], theirs: Explanation[object]) -> str:
    if theirs.settings["rouge_stem"]:
        return "it reduces words to their stems, as rouge_score does with use_stemmer=True"
    return "it leaves words whole, so that “cats” does not match “cat”"


def corpus_rescorer(e: Explanation[Any], keys: Sequence[str], budget: Budget) -> Rescore:
    """Return a function that scores the test set again with changed inputs or settings.

    BLEU and ROUGE share only the texts, so it recomputes just the results that a change can affect.
    """
    bleu_again = rescorer(e, keys, budget)
    rouge_keys = [key for key in keys if key in MEAN_ROUGES]

    cost = corpus_size(e)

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


def corpus_clues(e: Explanation[Any], printout: Printout) -> Clues | None:
    variants = printed_variants(printout)
    means = {f"mean_rouge{v}": variants[v]["f1"] for v in VARIANTS if "f1" in variants.get(v, ())}
    library = {f"rouge_{name}": value for name, value in library_of(printout).items()}
    about_rouge = Clues(means, library, hint=lambda: _BOOTSTRAP_HINT) if means else None
    return clues(e, printout) or about_rouge


def snippets(e: Explanation[object], files: Files | None) -> Iterator[Snippet]:
    for snippet in corpus_snippets(e, files):
        yield snippet._replace(settings=[*snippet.settings, *ROUGE_SETTINGS])
    if e.settings["rouge_preset"] != "rouge-score":
        return
    names = [f"rouge{variant}" for variant in VARIANTS]
    code = means_in_rouge_score(e, files, names, e.settings["rouge_stem"])
    # Every other setting is BLEU's.
    yield Snippet("rouge_score", code, [f"mean_{name}" for name in names], e.settings.keys())


def _bleu_alone(rouge_preset: str, rouge_stem: bool, **arguments: Any) -> Explanation[object]:
    return corpus_bleu(**arguments)


_BLEU = BLEU.test_set
assert _BLEU
_ROUGE_PRESET = Choice(
    "rouge_preset",
    "Preset for ROUGE",
    dict.fromkeys(PRESETS, ""),
    default="textbook",
    tries=lambda e: {name: f"the defaults of {name}" for name in PRESETS},
    rarity=COMMON,
    effect=rouge_preset_effect,
)
_ROUGE_STEM = Switch(
    "rouge_stem",
    "Stem words for ROUGE (Porter)",
    default=False,
    rarity=USUAL,
    effect=rouge_stem_effect,
)
CORPUS = replace(
    _BLEU,
    score=corpus,
    title="BLEU and ROUGE",
    summary="corpus BLEU and mean ROUGE of a test set, or another metric of it",
    command="",
    settings=[*_BLEU.settings, _ROUGE_PRESET, _ROUGE_STEM],
    results={**_BLEU.results, "mean_.*": SCORE, "sacrebleu": SCORE._replace(checkable=False)},
    usual=["bleu", *MEAN_ROUGES],
    mistakes=[*_BLEU.mistakes, rouge_mistakes],
    diagnostics=replace(
        _BLEU.diagnostics, rescorer=corpus_rescorer, clues=corpus_clues, partial_score=_bleu_alone
    ),
    snippets=snippets,
    # Scoring ROUGE too is slow, so `explain` takes corpus_bleu, which opens the same page.
    intakes=(),
)
