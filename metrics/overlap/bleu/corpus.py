"""Corpus BLEU: add up the counts of all segments, then use the formula once."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from typing import Any

from ... import checks, limits
from ...checks import InputError, Numeric
from ...working.evidence import Table
from ...working.explanation import Explanation, Stage, Story
from ...working.values import plural
from ..matching import each_ngram, unit_name
from ..texts import References, Text, reference_list, tokenizer_warnings
from .formula import BleuSteps, Tally, bleu_steps, chosen_length
from .settings import BleuSettings, Weights, bleu_settings
from .story import combine_stage, penalty_sentence, reading, weight_notes

Progress = Callable[[float], object]
Tokens = Sequence[str]


@dataclass(frozen=True)
class CorpusCounts:
    candidates: list[str]
    references: list[list[str]]
    settings: BleuSettings
    tallies: list[Tally]

    @cached_property
    def tally(self) -> Tally:
        matches, totals, candidate_lengths, reference_lengths = zip(*self.tallies, strict=True)
        by_order = ([sum(order) for order in zip(*rows, strict=True)] for rows in (matches, totals))
        return Tally(next(by_order), next(by_order), sum(candidate_lengths), sum(reference_lengths))

    @cached_property
    def steps(self) -> BleuSteps:
        return bleu_steps(self.tally, self.settings, "Corpus BLEU")


def _clipped_matches(candidate: Tokens, references: Sequence[Tokens], n: int) -> int:
    grams = set(each_ngram(candidate, n))
    if len(grams) > len(candidate) - n:  # Nothing repeats, so nothing can be clipped.
        return len(grams) - len(grams.difference(*(each_ngram(text, n) for text in references)))
    allowed = reduce(or_, (Counter(each_ngram(text, n)) for text in references))
    return sum(
        min(count, allowed[gram]) for gram, count in Counter(each_ngram(candidate, n)).items()
    )


def segment_tally(candidate: Tokens, references: Sequence[Tokens], settings: BleuSettings) -> Tally:
    """The same counts as for one sentence, without the positions."""
    orders, length = range(1, settings.max_order + 1), len(candidate)
    return Tally(
        [_clipped_matches(candidate, references, n) for n in orders],
        [max(length - n + 1, settings.fewest_ngrams) for n in orders],
        length,
        chosen_length(length, [len(text) for text in references], settings.reference_length),
    )


def reporting(count: int, progress: Progress | None) -> Iterator[int]:
    """range(count), with word of how far it has come every so often."""
    for i in range(count):
        if progress and i % 250 == 249:
            progress(i / count)
        yield i


def corpus_bleu(
    candidates: Sequence[str],
    references: Sequence[References],
    *,
    preset: str = "textbook",
    max_order: Numeric = 4,
    weights: Weights | None = None,
    progress: Progress | None = None,
    **switches: Any,
) -> Explanation[CorpusCounts]:
    """`references[i]` lists the references of `candidates[i]`. The switches are those of `bleu`."""
    settings = bleu_settings(preset, max_order, weights, **switches)
    ours = checks.listed(candidates, "The corpus", limits.SEGMENTS)
    theirs = checks.listed(references, "The list of references", limits.SEGMENTS)
    checks.same_length(len(ours), "candidates", len(theirs), "lists of references")
    cut, tallies = settings.cut, []
    for i in reporting(len(ours), progress):
        try:
            theirs[i] = reference_list(theirs[i])
            tokens = [cut(checks.text(text, "A text")) for text in (ours[i], *theirs[i])]
            checks.at_most(max(map(len, tokens)), limits.TOKENS, "A text", "tokens")
        except InputError as error:
            raise InputError(f"Segment {i + 1:,}: {error}") from None
        tallies.append(segment_tally(tokens[0], tokens[1:], settings))

    counts = CorpusCounts(ours, theirs, settings, tallies)
    if settings.raises_on_empty and not (
        counts.tally.candidate_length and counts.tally.reference_length
    ):
        raise InputError(f"{preset} raises ZeroDivisionError on an empty text.")
    return Explanation(
        metric="corpus_bleu",
        title="Corpus BLEU",
        inputs={"candidates": ours, "references": theirs},
        settings=settings.keywords,
        results=counts.steps.results,
        headline=("bleu", "geometric_mean", "brevity_penalty"),
        detail=counts,
        tell=lambda e: corpus_story(e.detail),
        out_of_100=settings.out_of_100,
    )


def corpus_story(counts: CorpusCounts) -> Story:
    tally, steps, cut = counts.tally, counts.steps, counts.settings.cut
    rows = [
        (f"{unit_name(n)}s", f"{found:,}", f"{size:,}")
        for n, (found, size) in enumerate(zip(tally.matches, tally.totals, strict=True), 1)
    ]
    pool = Stage(
        "Pool the counts",
        f"Each of the {plural(len(counts.tallies), 'segment')} is matched against its own "
        "references. The counts are added up before anything is divided.",
        steps.precisions,
        [Table(("", "matches", "in the candidates"), rows)],
        "p1",
    )
    length = Stage(
        "Check the total length",
        penalty_sentence(tally, "corpus"),
        [steps.penalty],
        key="brevity_penalty",
    )
    sample = " ".join(counts.candidates[:20])[:5_000]
    notes = [
        *tokenizer_warnings([Text("Corpus", sample, cut, cut(sample))]),
        *weight_notes(counts.settings),
    ]
    if empty := sum(not segment.candidate_length for segment in counts.tallies):
        notes.append(f"Empty candidates: {empty:,}. They are kept, and count as saying nothing.")
    return Story(reading(tally, steps, "corpus"), [pool, length, combine_stage(steps)], notes)
