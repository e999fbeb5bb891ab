"""The rule for a run without verdicts: one that plainly fits every item, or else a question."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from statistics import fmean
from typing import NamedTuple, cast

from ...checks import quoted
from ...leaderboards.extraction.marking import visible
from ...leaderboards.extraction.rules import RULES
from ...questions import Option, Question
from ...reading.columns import plain
from ...reading.runs.names import VERDICT
from ...reading.runs.rows import CORRECT, Credit, Log, Row, Written, is_as_stated
from ...working.values import joined, percent
from .kinds import TEXT, Kind, is_right_in_another_form, kind_of
from .rules import MARKERS

# Passes rows through, and reports the progress.
Paced = Callable[[Iterable[Row]], Iterator[Row]]
_MOST_FILTERS_SHOWN = 3
# If so many texts are all wrong, they are hardly meant to be compared character by character.
_ENOUGH = 5
# A column may hold the verdicts if it calls at least this share of our right items right.
_AGREEMENT = 0.8


class Picked(NamedTuple):
    """`because` is empty if the rule was chosen for us."""

    rule: str
    because: str


class _Marked:
    """A run under each rule that suits the kinds of its targets."""

    def __init__(self, rows: Sequence[Row], paced: Paced) -> None:
        self.rows, self.works, self.paced = rows, [cast(Written, x.work) for x in rows], paced
        self.kinds = [kind_of(cast(Written, row.work)) for row in paced(rows)]
        self.present: list[Kind] = list(dict.fromkeys(self.kinds))
        suited = dict.fromkeys(rule for kind in self.present for rule in kind.rules)
        self.credits = {rule: self.under(rule) for rule in suited}
        self.plain: list[Credit] = []
        # The first row that could be read in another way than its plain one.
        self.unclear: int | None = None
        for place, _ in enumerate(paced(rows)):
            self._read(place)

    def under(self, rule: str) -> list[Credit]:
        return [MARKERS[rule](row.work) for row in self.paced(self.rows)]

    def _read(self, place: int) -> None:
        kind = self.kinds[place]
        rule = next((x for x in kind.plain if self.credits[x][place] is not None), kind.plain[-1])
        self.plain.append(self.credits[rule][place])
        if self.unclear is None and self._is_unclear(place, rule):
            self.unclear = place

    def _is_unclear(self, place: int, rule: str) -> bool:
        kind, work, credit = self.kinds[place], self.works[place], self.plain[place]
        if not credit and any(self.credits[other][place] for other in kind.rules):
            return True
        if not credit and is_right_in_another_form(kind, work, rule):
            return True
        # An answer in a box or after #### is the answer, whatever else the output says.
        return rule == kind.plain[-1] and kind.is_unclear(work, credit)

    def first_misfit(self, rule: str) -> int | None:
        """Return the first row on which this rule departs from the plain reading."""
        pairs = enumerate(zip(self.credits[rule], self.plain, strict=True))
        return next((place for place, (its, ours) in pairs if (its or 0) != (ours or 0)), None)

    def scores(self, credits: Sequence[Credit]) -> dict[str, float]:
        """Return the score under each filter, with each item as the mean of its tries."""
        tries: dict[str, dict[object, list[float]]] = defaultdict(lambda: defaultdict(list))
        for row, credit in zip(self.rows, credits, strict=True):
            tries[row.filter][row.id, row.subject, row.fingerprint, row.target].append(credit or 0)
        return {filter: fmean(map(fmean, its.values())) for filter, its in tries.items()}

    def option(self, title: str, credits: Sequence[Credit], **answer: str) -> Option:
        scores = self.scores(credits)
        shown = [
            f"{percent(score)} for {quoted(filter)}" if len(scores) > 1 else percent(score)
            for filter, score in islice(scores.items(), _MOST_FILTERS_SHOWN)
        ]
        return Option(f"{title}: {joined(shown)}", answer)

    def example(self, place: int) -> str:
        output, targets, _ = self.works[place]
        return (
            f"the verdict on {quoted(self.rows[place].id)} depends on how its output "
            f"“{visible(output, 70)}” is read against the target “{visible(targets[0], 30)}”"
        )


def _by_the_outputs(marked: _Marked) -> Picked | str:
    """Return the rule that plainly fits, or else the reason why none does."""
    if marked.unclear is not None:
        return marked.example(marked.unclear)
    if 2 * (unanswered := marked.plain.count(None)) > len(marked.plain):
        output, targets, _ = marked.works[marked.plain.index(None)]
        return (
            f"in {unanswered:,} of the {len(marked.plain):,} outputs, such as "
            f"“{visible(output, 70)}”, no answer is found that is written like the target "
            f"“{visible(targets[0], 30)}”"
        )
    if TEXT in marked.present and len(marked.plain) >= _ENOUGH and not any(marked.plain):
        return "no output equals its target"
    kind, *others = marked.present
    # Of mixed targets, a rule for numbers or letters could never find the text.
    rules = [x for x in (TEXT.plain if others else kind.rules) if x in marked.credits]
    rules.sort(key=lambda rule: marked.credits[rule].count(None))
    misfits = [marked.first_misfit(rule) for rule in rules]
    if None not in misfits:
        return marked.example(misfits[0] or 0)
    targets = joined([kind.name for kind in marked.present])
    return Picked(rules[misfits.index(None)], f"the targets are {targets}")


def _by_the_stated_score(marked: _Marked, stated: float) -> Picked | str:
    for rule, credits in marked.credits.items():
        if is_as_stated(stated, marked.scores(credits)[""]):
            return Picked(rule, "this rule gives the score that the file states")
    return f"none gives the stated score of {percent(stated)}"


def _possible_verdicts(marked: _Marked, log: Log) -> list[str]:
    """Return the columns that go along with our marks or are named like them, but differ."""
    possible = []
    for name, credits in log.unnamed.items():
        pairs = Counter(zip((x or 0 for x in marked.plain), credits, strict=True))
        is_other = any(ours != theirs for ours, theirs in pairs)
        is_alike = pairs[1, 1] >= _AGREEMENT * marked.plain.count(1)
        if is_other and (is_alike or plain(name) in VERDICT.vague):
            possible.append(name)
    return possible


def _rule_options(marked: _Marked) -> Iterator[Option]:
    """Yield the suited rules that find any answer, and other rules that would score higher."""
    for rule in {**marked.credits, **RULES}:
        if credits := marked.credits.get(rule):
            is_last_resort = any(rule == kind.plain[-1] for kind in marked.present)
            is_offered = is_last_resort or credits.count(None) < len(credits)
        else:
            credits = marked.under(rule)
            is_offered = credits.count(1) > marked.plain.count(1)
        if is_offered:
            yield marked.option(RULES[rule].title, credits, preset=rule)


def choose_rule(rows: Sequence[Row], log: Log, preset: str | None, paced: Paced) -> Picked:
    """Return the rule that marks these written answers. Without one, `preset` has to say."""
    marked, stated = _Marked(rows, paced), log.stated.get((CORRECT, ""))
    found = _by_the_outputs(marked) if stated is None else _by_the_stated_score(marked, stated)
    columns = _possible_verdicts(marked, log)
    if isinstance(found, Picked) and not columns:
        return found
    if preset:
        return Picked(preset, "")
    options = [marked.option(f"The column {quoted(x)}", log.unnamed[x], verdict=x) for x in columns]
    options += _rule_options(marked)
    if columns:
        named = joined(list(map(quoted, columns)), "or")
        raise Question(
            f"Does {named} hold the verdicts, or should a rule mark the outputs?", options
        )
    raise Question(
        f"The run has no verdicts, and no rule plainly fits it: {found}. If none of these rules is "
        f"the benchmark’s own, add a column “{VERDICT.keyword}”. Which rule should mark the "
        "outputs?",
        options,
    )
