"""What a change to the candidate does to its score: removing each word, and the named edits.

Every score comes from the metric's own function on the changed text.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..checks import quoted
from ..core.evidence import Cell, Chart, Table, TableRow
from ..core.explanation import Explanation
from ..core.progress import Progress, reporting
from ..core.values import Undefined, Value, decimal, joined
from ..formulas.bars import bar_chart, score_bar
from ..registry import record_of
from ..text.alterations import EDITS, edited, without_word, word_spans
from .changes import has_moved, written_change
from .comparison import compared_results
from .sweeps import affordable, results_with

MOST_WORDS = 300


class Effect(NamedTuple):
    """The leading score after one change to the candidate.

    `gain` is how much better that score is than the present one, or None if either is undefined.
    """

    name: str
    score: Value
    gain: float | None
    # The signed change of the score, as it is shown.
    change: str


def _effect(e: Explanation[object], name: str, candidate: str) -> Effect:
    key = compared_results(e)[0]
    now, score = e[key].value, results_with(e, {"candidate": candidate})[key]
    if isinstance(now, Undefined) or isinstance(score, Undefined):
        return Effect(name, score, None, "undefined")
    if not has_moved(now, score):
        return Effect(name, score, 0.0, "0")
    change = float(score - now)
    gain = -change if record_of(e).result(key).better == "lower" else change
    return Effect(name, score, gain, f"{'+' if change > 0 else ''}{written_change(change)}")


def leading_title(e: Explanation[object]) -> str:
    return record_of(e).exploration.name_of(e, compared_results(e)[0])


def word_effects(e: Explanation[object], progress: Progress | None = None) -> list[Effect]:
    """Return the effect of removing each word. A long candidate gets only its first words."""
    text = e.inputs["candidate"]
    spans = word_spans(text)
    count = affordable(e, min(len(spans), MOST_WORDS))
    return [
        _effect(e, text[slice(*spans[i])], without_word(text, spans[i]))
        for i in reporting(count, progress)
    ]


def _extremes(effects: Sequence[Effect], sign: int) -> list[Effect]:
    """Return the effects with the largest gain (sign 1) or the largest loss (sign −1), if any."""
    most = max((sign * x.gain for x in effects if x.gain), default=0)
    return [x for x in effects if most > 0 and x.gain and not has_moved(sign * x.gain, most)]


def word_summary(e: Explanation[object], effects: Sequence[Effect]) -> str:
    """Say which words cost the candidate the most, and which are worth the most."""
    result, title = e[compared_results(e)[0]], leading_title(e)
    if not result.defined:
        return f"{title} is undefined, so no word has a change to show."

    def named(word: Effect) -> str:
        places = [place for place, x in enumerate(effects, 1) if x.name == word.name]
        own = next(place for place in places if effects[place - 1] is word)
        return f"{quoted(word.name)} (word {own})" if places[1:] else quoted(word.name)

    def sentence(found: list[Effect], one: str, several: str) -> str:
        words = list(map(named, found))
        subject = (
            f"The words {joined(words)} {several}" if words[1:] else f"The word {words[0]} {one}"
        )
        return (
            f"{subject} the most: without {'any one of them' if words[1:] else 'it'}, "
            f"{title} goes from {decimal(result.value)} to {decimal(found[0].score)}."
        )

    costly, valuable = _extremes(effects, 1), _extremes(effects, -1)
    if not costly and not valuable:
        return f"Removing any one word leaves {title} at {decimal(result.value)}."
    sentences = [sentence(costly, "costs", "cost") if costly else "No removal improves the score."]
    if valuable:
        sentences.append(sentence(valuable, "is worth", "are worth"))
    return " ".join(sentences)


def edit_effects(e: Explanation[object], progress: Progress | None = None) -> list[Effect]:
    """Return the effect of each named edit, from the most harmful to the least."""
    text, names = e.inputs["candidate"], list(EDITS)
    effects = [
        _effect(e, names[i], edited(text, names[i])) for i in reporting(len(names), progress)
    ]
    return sorted(effects, key=lambda effect: (effect.gain is None, effect.gain or 0))


def edit_summary(e: Explanation[object], effects: Sequence[Effect]) -> str:
    result, title = e[compared_results(e)[0]], leading_title(e)
    if not (worst := _extremes(effects, -1)):
        return f"None of these edits makes {title} worse. It is {decimal(result.value)} now."
    return (
        f"{joined([x.name for x in worst])} {'hurt' if worst[1:] else 'hurts'} {title} the "
        f"most: it goes from {decimal(result.value)} to {decimal(worst[0].score)}."
    )


def edit_chart(e: Explanation[object], effects: Sequence[Effect]) -> Chart:
    """Return a bar for the score after each edit, crossed by a line at the present score."""
    result, title = e[compared_results(e)[0]], leading_title(e)
    bars = []
    for effect in effects:
        role = "tn" if not effect.gain else "matched" if effect.gain > 0 else "surprise"
        bar = score_bar(effect.name, effect.score, role)
        change = "no change" if effect.gain == 0 else effect.change
        bars.append(bar if effect.gain is None else bar._replace(text=f"{bar.text} ({change})"))
    marks = {"Unedited": float(result)} if result.defined else None
    axis = f"{title} after the edit"
    return bar_chart(bars, axis, f"{axis}, from the most harmful edit to the least", marks, step=30)


def edited_texts(candidate: str, effects: Sequence[Effect]) -> Table:
    rows = [(x.name, quoted(edited(candidate, x.name), 140)) for x in effects]
    caption = (
        "Negate removes “not” if the candidate has one. A metric that lowercases its texts does "
        "not notice a change of case."
    )
    return Table(("edit", "the edited candidate"), rows, caption, "words")


def ranks_table(by_metric: Mapping[str, Sequence[Effect]]) -> Table:
    """Return each edit's change under each metric, with its rank there. Ties share a rank."""

    def cell(effects: Sequence[Effect], name: str) -> Cell:
        own = next(x for x in effects if x.name == name)
        if own.gain is None or own.gain >= 0:
            return Cell(own.change)
        worse = [x for x in effects if x.gain and x.gain < own.gain and has_moved(x.gain, own.gain)]
        return Cell(
            f"{own.change} (rank\N{NO-BREAK SPACE}{len(worse) + 1})", "" if worse else "substituted"
        )

    rows: list[TableRow] = [
        (name, *(cell(effects, name) for effects in by_metric.values())) for name in EDITS
    ]
    caption = "The change in each score. Rank 1 is the edit that hurts that metric the most."
    return Table(("edit", *by_metric), rows, caption, kind="words")
