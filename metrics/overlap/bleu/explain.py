"""The explanation of a BLEU score: every step in words, and the shorter outline for a page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...core.deferred import Deferred
from ...core.evidence import Cell, Evidence, Table, TableRow
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.terms import Step
from ...core.values import as_typed, decimal, joined, out_of_100, percent, plural
from ...text.characters import unicode_notes
from ...text.matching import name_with_meaning, ngram_definition, unit_name
from ...text.texts import (
    Text,
    pair_notes,
    token_gloss,
    tokenizer_warnings,
    tokens_stage,
    typed_texts,
)
from ..distribution import MOST_BARS
from ..pooling import Pooled, Statistics
from .charts import brevity_chart, calculation_chart
from .formula import BleuCounts, BleuSteps, Tally
from .settings import REFERENCE_LENGTHS, BleuSettings


def _summary(tally: Tally, steps: BleuSteps, item: str, text: str = "candidate") -> str:
    """Say what decided the score. If it is 0 or undefined, name the n-gram order that caused it.

    `item` is the plain word for a token.
    """
    short = [n for n in steps.orders if not steps.precisions[n - 1].defined]
    short = short or [n for n in steps.orders if n > tally.candidate_length]
    unmatched = [n for n in steps.orders if not tally.matches[n - 1]]
    if not steps.bleu.defined or (steps.bleu.number < 1e-30 and unmatched):
        score = "undefined" if not steps.bleu.defined else "almost 0" if steps.bleu.value else "0"
        if short and (score == "undefined" or short[0] == unmatched[0]):
            length = plural(tally.candidate_length, item)
            unit = name_with_meaning(short[0], item)
            return f"BLEU is {score} because a {text} of {length} has no {unit}."
        unit = name_with_meaning(unmatched[0], item)
        return f"BLEU is {score} because no {unit} matches a reference."
    first, *last = (
        (name_with_meaning(n, item, "s"), f"{tally.matches[n - 1]:,} of {tally.totals[n - 1]:,}")
        for n in sorted({steps.orders[0], steps.orders[-1]})
    )
    says = f"Of the {text}’s {first[0]}, {first[1]} match"
    says += "".join(f", and of its {unit}, {share}" for unit, share in last) + "."
    if unmatched:
        says += " Smoothing keeps the score above 0."
    return says + _penalty_cost(steps)


def _penalty_cost(steps: BleuSteps) -> str:
    """Return a sentence on what the brevity penalty costs, to follow another, or "" if nothing."""
    if not steps.penalty.defined or steps.penalty.value == 1:
        return ""
    return f" The brevity penalty takes off {percent(1 - steps.penalty.number)}."


def _order_stage(counts: BleuCounts, n: int) -> Stage:
    matching, unit = counts.matchings[n - 1], unit_name(n)
    found, size = matching.count, len(matching.candidate.grams)
    says = (
        f"{ngram_definition(n)} The {unit} precision is the share of the candidate’s {unit}s that "
        f"also appear in a reference: here {found:,} of {size:,}."
    )
    if example := matching.clipping_example:
        says += f" {example}"
    texts = counts.candidate, counts.references
    evidence: Sequence[Evidence] = Deferred(
        lambda: (matching.highlights(*texts, unit), matching.table(unit))
    )
    if not size:
        says = f"{ngram_definition(n)} The candidate is too short to have any."
        if counts.settings.fewest_ngrams:
            says += f" {counts.settings.preset} divides by 1 instead of 0."
    steps = [counts.steps.precisions[n - 1]]
    return Stage(f"Compute the {unit} precision", says, steps, evidence if size else (), f"p{n}")


def _penalty_sentence(tally: Tally, text: str = "candidate") -> str:
    c, r = tally.candidate_length, tally.reference_length
    says = (
        "Precision alone would reward a candidate that says very little, so the brevity penalty "
        "(BP) lowers the score of one that is shorter than its reference. The length c of the "
        f"{text} is {plural(c, 'token')}, and the reference length r is {r:,}."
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
    return Story(_summary(counts.tally, counts.steps, counts.candidate.item), stages, notes)


def _pooling_table(pooled: Pooled, orders: int) -> Table:
    """Return the counts of each n-gram order in total and, in a small test set, in each segment."""

    def shares(statistics: Statistics) -> list[str]:
        tally = Tally.of(statistics)
        return [f"{tally.matches[n]:,}/{tally.totals[n]:,}" for n in range(orders)]

    each = pooled.statistics if len(pooled.statistics) <= MOST_BARS else []
    rows: list[TableRow] = [(str(number), *shares(row)) for number, row in enumerate(each, 1)]
    rows.append(("total", *(Cell(share, "matched") for share in shares(pooled.total))))
    columns = ("segment", *(f"{unit_name(n)}s" for n in range(1, orders + 1)))
    return Table(columns, rows, "Each cell gives the matches out of the candidate’s n-grams.")


def corpus_story(pooled: Pooled, settings: BleuSettings, steps: BleuSteps) -> Story:
    tally = Tally.of(pooled.total)
    sample = Text("Corpus", " ".join(pooled.candidates[:20])[:5_000], settings.tokenizing)
    says = (
        f"{token_gloss(sample)} An n-gram is a sequence of n tokens: a unigram has one, a bigram "
        "two and a trigram three. Each candidate’s n-grams are matched against its own references, "
        f"and the counts are pooled (added up) over the {plural(len(pooled.candidates), 'segment')}"
        ". Each precision p is then the total of the matches divided by the total of the n-grams."
    )
    table = _pooling_table(pooled, settings.max_order)
    penalty = _penalty_sentence(tally, "candidates together")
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
    return Story(_summary(tally, steps, sample.item, "corpus"), stages, notes)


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
        gives = f" With {how}, the sacreBLEU library gives {decimal(theirs.value)}."
        summary += gives
        says += (
            " It keeps capitals, so “The” does not match “the”, and it counts each punctuation "
            f"mark as a token.{gives}"
        )
    if theirs.defined:
        says += f" A paper would write this score as {out_of_100(theirs.value)}."
    stage = Stage("Compare with sacreBLEU", says, [theirs], key="sacrebleu")
    return Story(summary, [*story.stages, stage], story.notes)


def _tiles(counts: BleuCounts) -> list[Tile]:
    """Return the score and its two factors."""
    steps, tally, item, product = counts.steps, counts.tally, counts.candidate.item, ""
    if steps.bleu.defined and not steps.bleu.replaces:
        product = f"wording {decimal(steps.mean.value)} × length {decimal(steps.penalty.value)}"
    lengths = f"{plural(tally.candidate_length, item)} against {tally.reference_length:,}"
    return [
        Tile(steps.bleu, detail=product),
        Tile(steps.mean, detail="how much of the wording matches"),
        Tile(steps.penalty, detail=f"for length: {lengths}"),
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
    picture: list[Evidence] = [marked, calculation_chart(counts.steps)]
    # The brevity penalty has a tile, so the sentence need not repeat it.
    summary = e.summary.removesuffix(_penalty_cost(counts.steps))
    return Outline(_tiles(counts), stages, picture, given, summary=summary)
