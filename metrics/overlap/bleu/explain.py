"""The explanation of a BLEU score: every step in words, and the shorter outline for a page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...core.deferred import Deferred
from ...core.evidence import Cell, Evidence, Table
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.terms import Step
from ...core.values import as_typed, decimal, joined, out_of_100, percent, plural
from ...text.characters import unicode_notes
from ...text.matching import unit_gloss, unit_name
from ...text.texts import (
    Text,
    pair_notes,
    token_gloss,
    tokenizer_warnings,
    tokens_stage,
    typed_texts,
)
from ..pooling import Pooled
from .charts import brevity_chart, calculation_chart
from .formula import BleuCounts, BleuSteps, Tally
from .settings import REFERENCE_LENGTHS, BleuSettings


def _summary(tally: Tally, steps: BleuSteps, text: str = "candidate") -> str:
    """Say what decided the score. If it is 0 or undefined, name the n-gram order that caused it."""
    short = [n for n in steps.orders if not steps.precisions[n - 1].defined]
    short = short or [n for n in steps.orders if n > tally.candidate_length]
    unmatched = [n for n in steps.orders if not tally.matches[n - 1]]
    if not steps.bleu.defined or (steps.bleu.number < 1e-30 and unmatched):
        score = "undefined" if not steps.bleu.defined else "almost 0" if steps.bleu.value else "0"
        if short and (score == "undefined" or short[0] == unmatched[0]):
            length = plural(tally.candidate_length, "token")
            return f"BLEU is {score} because a {text} of {length} has no {unit_name(short[0])}."
        return f"BLEU is {score} because no {unit_name(unmatched[0])} matches a reference."
    first, *last = (
        (unit_name(n), f"{tally.matches[n - 1]:,} of {tally.totals[n - 1]:,}")
        for n in sorted({steps.orders[0], steps.orders[-1]})
    )
    sentences = [f"Of the {text}’s {first[0]}s, {first[1]} match"]
    for unit, share in last:
        sentences[0] += f", and of its {unit}s, {share}"
    if steps.penalty.value != 1:
        cost = percent(1 - steps.penalty.number)
        sentences.append(f"The brevity penalty takes off {cost}")
    if unmatched:
        sentences.append("Smoothing keeps the score above 0")
    return ". ".join(sentences) + "."


def _order_stage(counts: BleuCounts, n: int) -> Stage:
    matching, unit = counts.matchings[n - 1], unit_name(n)
    found, size = len(matching.matches), len(matching.candidate.grams)
    says = (
        f"{unit_gloss(n)} The {unit} precision is the share of the candidate’s {unit}s that also "
        f"appear in a reference: here {found:,} of {size:,}."
    )
    if example := matching.clipping_example:
        says += f" {example}"
    texts = counts.candidate, counts.references
    evidence: Sequence[Evidence] = Deferred(
        lambda: (matching.highlights(*texts, unit), matching.table(unit))
    )
    if not size:
        says = f"{unit_gloss(n)} The candidate is too short to have any."
        if counts.settings.fewest_ngrams:
            says += f" {counts.settings.preset} divides by 1 instead of 0."
    steps = [counts.steps.precisions[n - 1]]
    return Stage(f"Compute the {unit} precision", says, steps, evidence if size else (), f"p{n}")


def _penalty_sentence(tally: Tally, text: str = "candidate") -> str:
    c, r = tally.candidate_length, tally.reference_length
    says = (
        "Precision alone would reward a candidate that says very little, so the brevity penalty "
        "(BP) lowers the score of one that is shorter than its reference. The length of the "
        f"{text} is c = {plural(c, 'token')}, and the reference length is r = {r:,}."
    )
    return f"{says} The {text} is long enough, so BP is 1." if c >= r else says


def _penalty_stage(counts: BleuCounts) -> Stage:
    says, evidence = _penalty_sentence(counts.tally), []
    if len(counts.references) > 1:
        rule = REFERENCE_LENGTHS[counts.settings.reference_length]
        says += f" Of the references’ lengths, r is {rule}."
        r = counts.tally.reference_length
        chosen = next(text for text in counts.references if len(text) == r)
        rows = [
            (text.label, f"{len(text):,}", Cell("r", "chosen") if text is chosen else "")
            for text in counts.references
        ]
        evidence = [Table(("text", "tokens", "chosen"), rows)]
    steps = [counts.steps.penalty]
    return Stage("Compute the brevity penalty", says, steps, evidence, "brevity_penalty")


def _combine_stage(steps: BleuSteps) -> Stage:
    says = (
        "The geometric mean G of n precisions is the nth root of their product, so a single "
        "precision of 0 makes it 0. BLEU (bilingual evaluation understudy) is G multiplied by the "
        "brevity penalty."
    )
    return Stage(
        "Combine the precisions and the penalty", says, [steps.mean, steps.bleu], key="bleu"
    )


def _setting_notes(settings: BleuSettings, steps: BleuSteps) -> Iterator[str]:
    if any(precision.defined and precision.number > 1 for precision in steps.precisions):
        yield (
            "A precision cannot normally pass 1, but nltk’s smoothing "
            f"{settings.smoothing} raises one above 1 here."
        )
    if settings.weights and sum(settings.weights) != 1:
        whole = as_typed(sum(settings.weights))
        yield f"The weights add up to {whole}, not 1. They are used as given."


def make_story(e: Explanation[BleuCounts]) -> Story:
    counts = e.detail
    stages = [
        tokens_stage(counts.candidate, counts.references),
        *(_order_stage(counts, n) for n in range(1, counts.settings.max_order + 1)),
        _penalty_stage(counts),
        _combine_stage(counts.steps),
    ]
    notes = [
        *pair_notes(counts.candidate, counts.references),
        *_setting_notes(counts.settings, counts.steps),
    ]
    return Story(_summary(counts.tally, counts.steps), stages, notes)


def corpus_story(pooled: Pooled, settings: BleuSettings, steps: BleuSteps) -> Story:
    tally = Tally.of(pooled.total)
    rows = [
        (f"{unit_name(n)}s", f"{found:,}", f"{size:,}")
        for n, (found, size) in enumerate(zip(tally.matches, tally.totals, strict=True), 1)
    ]
    sample = Text("Corpus", " ".join(pooled.candidates[:20])[:5_000], settings.tokenizing)
    says = (
        f"{token_gloss(sample)} An n-gram is a sequence of n tokens. Each candidate’s n-grams are "
        "matched against its own references, and the counts are added up over the "
        f"{plural(len(pooled.candidates), 'segment')}. Each precision is then the total of the "
        "matches divided by the total of the n-grams."
    )
    table = Table(("", "matches", "in the candidates"), rows)
    penalty = _penalty_sentence(tally, "corpus")
    stages = [
        Stage("Pool the n-gram counts", says, steps.precisions, [table], "p1"),
        Stage("Compute the brevity penalty", penalty, [steps.penalty], key="brevity_penalty"),
        _combine_stage(steps),
    ]
    notes = [*tokenizer_warnings([sample]), *_setting_notes(settings, steps)]
    notes += unicode_notes(pooled.segments, settings.tokenizer == "words")
    if empty := sum(not Tally.of(row).candidate_length for row in pooled.statistics):
        notes.append(
            f"The test set has {plural(empty, 'empty candidate')}. An empty candidate adds no "
            "n-grams, but its reference still counts towards the brevity penalty."
        )
    return Story(_summary(tally, steps, "corpus"), stages, notes)


def _sacrebleu_differences(e: Explanation[object], theirs: BleuSettings) -> list[str]:
    """Return a phrase for each of sacreBLEU's main settings that differs from those of `e`."""
    ours = e.settings
    precisions = [e[f"p{n}"] for n in range(1, ours["max_order"] + 1)]
    needs_smoothing = any(p.replaces or not p.float_or_none for p in precisions)
    tokenizer = f"the “{theirs.tokenizer}” tokenizer"
    if ours["tokenizer"] == "words":
        tokenizer = "punctuation counted"
    differs = {
        "capitals kept": ours["lowercase"],
        tokenizer: ours["tokenizer"] != theirs.tokenizer,
        "n-grams of up to 4 tokens": ours["max_order"] != theirs.max_order,
        "equal weights": ours["weights"],
        f"{theirs.smoothing} smoothing": needs_smoothing and ours["smoothing"] != theirs.smoothing,
    }
    return [phrase for phrase, is_different in differs.items() if is_different]


def beside_sacrebleu(
    e: Explanation[object], story: Story, theirs: Step, settings: BleuSettings
) -> Story:
    """Return the story with a stage for the score that sacreBLEU gives under its `settings`.

    The summary mentions that score too, if it differs from ours.
    """
    summary = story.summary
    says = (
        "sacreBLEU is the library that most papers compute corpus BLEU with. It uses the same "
        "formula with fixed settings, so that scores can be compared between papers."
    )
    if theirs.defined and theirs.value != e["bleu"].value:
        how = joined(_sacrebleu_differences(e, settings)) or "its own settings"
        summary += f" With {how}, the sacreBLEU library gives {decimal(theirs.value)}."
        says += (
            " It keeps capitals, so “The” does not match “the”, and it counts each punctuation "
            "mark as a token. The preset sacrebleu-corpus shows its steps."
        )
    if theirs.defined:
        says += f" A paper would write this score as {out_of_100(theirs.value)}."
    stage = Stage("Compare with sacreBLEU", says, [theirs], key="sacrebleu")
    return Story(summary, [*story.stages, stage], story.notes)


def _tiles(steps: BleuSteps) -> list[Tile]:
    """Return the score and its two factors."""
    product = ""
    if steps.bleu.defined and not steps.bleu.replaces:
        product = f"{decimal(steps.mean.value)} × {decimal(steps.penalty.value)}"
    return [
        Tile(steps.bleu, "The mean × the penalty", detail=product),
        Tile(steps.mean, "How much matches", detail=f"of {plural(len(steps.orders), 'precision')}"),
        Tile(steps.penalty, "Is it long enough?", detail="1 means no penalty"),
    ]


def outline(e: Explanation[BleuCounts], order: int = 1) -> Outline:
    """Return the outline, which highlights the matches of the n-grams of this order."""
    counts = e.detail
    orders = range(1, counts.settings.max_order + 1)
    shown = min(order, orders[-1])
    given = [typed_texts([counts.candidate, *counts.references])]
    first = e.stage(f"p{shown}")
    stages = [replace(first, says=f"{token_gloss(counts.candidate)} {first.says}")]
    if others := [e[f"p{n}"] for n in orders if n != shown]:
        says = (
            "An n-gram is a sequence of n tokens, so longer n-grams match only if the tokens are "
            "arranged as in the reference. BLEU computes one precision for each length n, which is "
            "called the n-gram’s order and is the subscript of p."
        )
        stages.append(Stage("Compute the other n-gram precisions", says, others, given))
    penalty, curve = (
        e.stage("brevity_penalty"),
        brevity_chart(counts.tally, counts.settings.penalty),
    )
    stages += [replace(penalty, evidence=[*penalty.evidence, curve]), e.stage("bleu")]
    texts = counts.candidate, counts.references
    marked = counts.matchings[shown - 1].highlights(*texts, unit_name(shown))
    return Outline(_tiles(counts.steps), stages, [marked, calculation_chart(counts.steps)], given)
