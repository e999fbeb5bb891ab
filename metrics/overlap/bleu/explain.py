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
from ...text.matching import unit_name
from ...text.texts import Text, pair_notes, tokenizer_warnings, tokens_stage, typed_texts
from ..pooling import Pooled
from .formula import BleuCounts, BleuSteps, Tally
from .settings import REFERENCE_LENGTHS, BleuSettings


def _run(n: int) -> str:
    return "word" if n == 1 else f"run of {n} words"


def _runs(count: int, n: int) -> str:
    return plural(count, "word") if n == 1 else f"{plural(count, 'run')} of {n} words"


def _summary(tally: Tally, steps: BleuSteps, text: str = "candidate") -> str:
    """Say what decided the score. If it is 0 or undefined, name the n-gram order that caused it."""
    short = [n for n in steps.orders if not steps.precisions[n - 1].defined]
    short = short or [n for n in steps.orders if n > tally.candidate_length]
    unmatched = [n for n in steps.orders if not tally.matches[n - 1]]
    if not steps.bleu.defined or (steps.bleu.number < 1e-30 and unmatched):
        score = "undefined" if not steps.bleu.defined else "almost 0" if steps.bleu.value else "0"
        if short and (score == "undefined" or short[0] == unmatched[0]):
            length = plural(tally.candidate_length, "token")
            return f"BLEU is {score} because a {text} of {length} holds no {_run(short[0])}."
        return f"BLEU is {score} because no {_run(unmatched[0])} matches."
    found = [
        f"{tally.matches[n - 1]:,} of {_runs(tally.totals[n - 1], n)}"
        for n in sorted({steps.orders[0], steps.orders[-1]})
    ]
    sentence = f"In the {text}, {joined(found)} match"
    if steps.penalty.value != 1:
        missing = plural(tally.reference_length - tally.candidate_length, "word")
        cost = percent(1 - steps.penalty.number)
        sentence += f"; being {missing} short costs {cost} of the score"
    return f"{sentence}. Smoothing keeps the score above 0." if unmatched else f"{sentence}."


def _order_stage(counts: BleuCounts, n: int) -> Stage:
    matching, unit = counts.matchings[n - 1], unit_name(n)
    found, size = len(matching.matches), len(matching.candidate.grams)
    says = f"A reference holds {found:,} of the candidate’s {plural(size, unit)}."
    if n == 2:
        says = f"A run of n words is an n-gram; a run of two is a bigram. {says}"
    if lost := matching.lost_to_clipping:
        says += (
            f" Another {lost:,} {'is' if lost == 1 else 'are'} clipped: "
            f"each {unit} earns credit only as often as it occurs in one reference."
        )
    texts = counts.candidate, counts.references
    evidence: Sequence[Evidence] = Deferred(
        lambda: (matching.highlights(*texts, unit), matching.table(unit))
    )
    if not size:
        says = f"The candidate is too short to hold one {unit}."
        if counts.settings.fewest_ngrams:
            says += f" {counts.settings.preset} counts one all the same."
    title = "Match single words" if n == 1 else f"Match runs of {n} words"
    return Stage(title, says, [counts.steps.precisions[n - 1]], evidence if size else (), f"p{n}")


def _penalty_sentence(tally: Tally, text: str = "candidate") -> str:
    c, r = tally.candidate_length, tally.reference_length
    lengths = f"The {text} is c = {c:,} long, and the reference r = {r:,}."
    if c >= r:
        return f"{lengths} It is not too short, so nothing is taken off."
    return f"{lengths} Precision alone would reward saying little, so a short text is penalised."


def _penalty_stage(counts: BleuCounts) -> Stage:
    says, evidence = _penalty_sentence(counts.tally), []
    if len(counts.references) > 1:
        rule = REFERENCE_LENGTHS[counts.settings.reference_length]
        says += f" Of the reference lengths, r is {rule}."
        r = counts.tally.reference_length
        chosen = next(text for text in counts.references if len(text) == r)
        rows = [
            (text.label, f"{len(text):,}", Cell("r", "chosen") if text is chosen else "")
            for text in counts.references
        ]
        evidence = [Table(("text", "tokens", "chosen"), rows)]
    return Stage("Check the length", says, [counts.steps.penalty], evidence, "brevity_penalty")


def _combine_stage(steps: BleuSteps) -> Stage:
    says = (
        "Multiply the precisions and take the root: their geometric mean, G. "
        "A single 0 makes it 0. BLEU is G times the penalty for being short, BP."
    )
    return Stage("Combine them", says, [steps.mean, steps.bleu], key="bleu")


def _setting_notes(settings: BleuSettings, steps: BleuSteps) -> Iterator[str]:
    if any(precision.defined and precision.number > 1 for precision in steps.precisions):
        yield f"A share cannot pass 1, but nltk’s smoothing {settings.smoothing} takes it there."
    if settings.weights and sum(settings.weights) != 1:
        whole = as_typed(sum(settings.weights))
        yield f"The weights add up to {whole}, not 1; they are used as given."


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
    says = (
        f"Each of the {plural(len(pooled.candidates), 'segment')} is matched against its own "
        "references. The counts are added up before anything is divided."
    )
    table = Table(("", "matches", "in the candidates"), rows)
    penalty = _penalty_sentence(tally, "corpus")
    stages = [
        Stage("Pool the counts", says, steps.precisions, [table], "p1"),
        Stage("Check the total length", penalty, [steps.penalty], key="brevity_penalty"),
        _combine_stage(steps),
    ]
    sample = Text("Corpus", " ".join(pooled.candidates[:20])[:5_000], settings.tokenizing)
    notes = [*tokenizer_warnings([sample]), *_setting_notes(settings, steps)]
    notes += unicode_notes(pooled.segments, settings.tokenizer == "words")
    if empty := sum(not Tally.of(row).candidate_length for row in pooled.statistics):
        notes.append(f"Empty candidates: {empty:,}. They are kept, and count as saying nothing.")
    return Story(_summary(tally, steps, "corpus"), stages, notes)


def beside_sacrebleu(e: Explanation[object], story: Story, theirs: Step) -> Story:
    """Return the story with a stage for sacreBLEU's score.

    The summary mentions that score too, if it differs from ours.
    """
    summary, ours = story.summary, e["bleu"]
    if theirs.defined and theirs.value != ours.value:
        here = (
            f", where these settings give {decimal(100 * float(ours), 2)}" if ours.defined else ""
        )
        summary += f" Papers report sacreBLEU, which gives {out_of_100(theirs.value)}{here}."
    says = (
        "Papers report the score of the sacreBLEU library, multiplied by 100. It keeps capitals "
        "and counts punctuation marks as tokens. The preset sacrebleu-corpus shows its steps."
    )
    stage = Stage("Compare with sacreBLEU", says, [theirs], key="sacrebleu")
    return Story(summary, [*story.stages, stage], story.notes)


def _outline_stage(e: Explanation[BleuCounts], n: int) -> Stage:
    """Return the stage for order n, worded for the outline, where it is the only order shown."""
    stage, matching = e.stage(f"p{n}"), e.detail.matchings[n - 1]
    if not (size := len(matching.candidate.grams)):
        return stage
    runs = (
        plural(size, "word") if n == 1 else f"{plural(size, 'run')} of {n} words ({unit_name(n)}s)"
    )
    says = (
        f"The candidate has {runs}, and a reference backs {len(matching.matches):,} of them. "
        "That share is a precision."
    )
    if matching.lost_to_clipping:
        says += " A repeat counts only as often as one reference has it; the rest are clipped."
    return replace(stage, says=says)


def outline(e: Explanation[BleuCounts], order: int = 1) -> Outline:
    counts = e.detail
    orders = range(1, counts.settings.max_order + 1)
    shown = min(order, orders[-1])
    given = [typed_texts([counts.candidate, *counts.references])]
    stages = [_outline_stage(e, shown)]
    if others := [e[f"p{n}"] for n in orders if n != shown]:
        says = (
            "Runs of several words (n-grams) check the order of the words too. "
            "The small number beside p is the length of the run."
        )
        stages.append(Stage("Do the same for the other lengths", says, others, given))
    stages += [e.stage("brevity_penalty"), e.stage("bleu")]
    matched = "Words that match" if shown == 1 else f"Runs of {shown} that match"
    tiles = [
        Tile(
            e["bleu"], "Words alone" if len(orders) == 1 else f"Runs of 1 to {orders[-1]} together"
        ),
        Tile(e[f"p{shown}"], matched),
        Tile(e["brevity_penalty"], "Long enough?", detail="1 means no penalty"),
    ]
    texts = counts.candidate, counts.references
    picture = counts.matchings[shown - 1].highlights(*texts, unit_name(shown))
    return Outline(tiles, stages, [picture], given)
