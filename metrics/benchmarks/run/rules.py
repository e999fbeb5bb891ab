"""The rules that mark an item from a model's output, and the choice of one for a run."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import islice
from statistics import fmean
from typing import NamedTuple, cast

from ...checks import parse_number, quoted
from ...core.values import joined, percent
from ...questions import Option, Question
from ...reading.columns import plain
from ...reading.runs import lm_eval
from ...reading.runs.asked import option_texts
from ...reading.runs.names import VERDICT
from ...reading.runs.rows import (
    CORRECT,
    Choices,
    Credit,
    Greedy,
    Log,
    Row,
    Work,
    Written,
    is_as_stated,
)
from ..choices.formula import LENGTHS, pick
from ..extraction.procedures import PROCEDURES, Item, Reading
from ..extraction.rules import RULES, Rule, answer_of, visible
from .formula import credit_of_tries

GREEDY = "greedy"
_OCRBENCH_FORMULAS = "Handwritten Mathematical Expression Recognition"
# The name that lm-evaluation-harness gives to each of GSM8K's filters.
FILTERS = {
    "gsm8k-strict": "strict-match",
    "gsm8k-cot": "strict-match",
    "gsm8k-flexible": "flexible-extract",
}


class NotItsKindError(Exception):
    """Raised when a rule is applied to a kind of item that it cannot mark."""


def _mark_written(rule: Rule, work: Work) -> Credit:
    if not isinstance(work, Written):
        raise NotItsKindError
    answer = rule.answer_in(work.output)
    if answer is None:
        return None
    for target in work.targets:
        if rule.is_right(answer, target):
            return 1
    return 0 if answer.strip() else None


def read_by_procedure(preset: str, work: Written) -> tuple[str, Reading]:
    """Return the rule that applies to an item, and its reading against its best target."""
    if preset == "ocrbench" and work.subject.strip() == _OCRBENCH_FORMULAS:
        preset = "ocrbench-formula"
    rule = PROCEDURES[preset]
    choices = option_texts(work.options) if rule.takes_choices else ()
    readings = (rule.read(Item(work.output, x, choices, work.judge)) for x in work.targets)
    return preset, max(readings, key=lambda reading: reading.credit or 0)


def _mark_by_procedure(preset: str, work: Work) -> Credit:
    if not isinstance(work, Written) or not work.targets:
        raise NotItsKindError
    return read_by_procedure(preset, work)[1].credit


def _mark_choices(metric: str, work: Work) -> Credit:
    if not isinstance(work, Choices):
        raise NotItsKindError
    return 1 if pick(metric, work.options, work.logprobs) in work.golds else 0


def _mark_greedy(work: Work) -> Credit:
    if not isinstance(work, Greedy):
        raise NotItsKindError
    return int(work.is_greedy)


MARKERS: dict[str, Callable[[Work], Credit]] = {
    **{name: partial(_mark_written, rule) for name, rule in RULES.items()},
    **{name: partial(_mark_by_procedure, name) for name in PROCEDURES},
    **{name: partial(_mark_choices, name) for name in LENGTHS},
    GREEDY: _mark_greedy,
}


def candidates(log: Log, row: Row, metric: str) -> list[str]:
    """Return the rules that may have made a logged verdict, since a file never names its rule."""
    if log.kind != lm_eval.KIND:
        return []
    if isinstance(row.work, Choices) and metric in LENGTHS:
        return [metric]
    if isinstance(row.work, Greedy) and metric == "acc":
        return [GREEDY]
    if isinstance(row.work, Written) and metric == "exact_match":
        is_unnamed = row.filter.isdecimal()
        return [rule for rule, filter in FILTERS.items() if is_unnamed or filter == row.filter]
    return []


_NUMBER, _LETTER = re.compile(r"[-−]?\$?[\d,]*\.?\d+\.?"), re.compile(r"\(?[A-Z]\)?")
# A number that is the output's first line or sentence, or that follows “answer is”.
_ANNOUNCED = re.compile(r"^[\s*]*+(\S+?)(?:\. |\r?\n)|(?i:answer(?: is|:))[\s*:]*+(\S+)")
_THOUSANDS_POINTS = re.compile(r"-?[1-9]\d{0,2}(\.\d{3})+")
_LAST_CLAUSE = 200
_SCALED = re.compile(r"(?i)\d (?:thousand|million|billion)\b\D*$")
_LATEX_FRACTION = re.compile(r"\\frac\{(-?\d+)\}\{(\d+)\}")
_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
_WORD_VALUES = {word: n for n, word in enumerate(_COUNTING.split())}
_WORD_VALUES |= {"no": 0, "false": 0, "yes": 1, "true": 1}


class AnswerKind(NamedTuple):
    """A kind of target (numbers, letters or text), with the rules that suit it.

    An item's plain reading is its credit under the first rule in `plain` that finds an answer.
    `rules` are the candidates for marking the whole run, in order of preference. `is_unclear` says
    whether an output may mean something other than its plain reading.
    """

    name: str
    plain: Sequence[str]
    rules: Sequence[str]
    is_unclear: Callable[[Written, Credit], bool]


def _answers(rule: str, text: str) -> set[str]:
    pattern = RULES[rule].pattern
    assert pattern
    return {RULES[rule].cleaned(answer_of(match)) for match in pattern.finditer(text)}


def _has_unclear_number(work: Written, credit: Credit) -> bool:
    """Say whether “million” follows the last number, or a wrong output also states its target."""
    if _SCALED.search(work.output[-_LAST_CLAUSE:]):
        return True
    if credit:
        return False
    closing = re.split(r"[.!?]\s|\n|=", work.output.rstrip()[-_LAST_CLAUSE:])[-1]
    places = " ".join([closing, *map(answer_of, _ANNOUNCED.finditer(work.output))])
    return not _answers("number", places).isdisjoint(map(RULES["number"].cleaned, work.targets))


def _has_unclear_letter(work: Written, credit: Credit) -> bool:
    """Say whether an output has words but no letter that we can find, or gives several letters."""
    if credit is None:
        return any(map(str.isalnum, work.output))
    return len(_answers("letter", work.output)) > 1


def _has_unclear_text(work: Written, credit: Credit) -> bool:
    """Say whether a wrong output holds its target among other words."""
    if credit:
        return False
    output, *targets = (RULES["squad"].cleaned(text) for text in (work.output, *work.targets))
    return any(target and f" {target} " in f" {output} " for target in targets)


NUMBERS = AnswerKind(
    "numbers",
    ("boxed", "gsm8k-strict", "number"),
    ("boxed", "gsm8k-flexible", "number", "gsm8k-strict", "gsm8k-cot"),
    _has_unclear_number,
)
LETTERS = AnswerKind(
    "letters",
    ("boxed", "letter"),
    ("boxed", "simple-evals", "letter", "exact"),
    _has_unclear_letter,
)
TEXT = AnswerKind("text", ("boxed", "exact"), ("boxed", "exact", "squad"), _has_unclear_text)


@lru_cache(maxsize=4096)
def _value(text: str) -> Fraction | int | None:
    """Return the number that 50%, \\frac{1}{2}, “eighteen” or “yes” stands for."""
    bare = _LATEX_FRACTION.sub(r"\1/\2", text).replace("\\%", "%").strip(" .!$*").lower()
    # A comma may mark thousands or decimals, so a number that has one is ambiguous.
    return None if "," in bare else _WORD_VALUES.get(bare, parse_number(bare))


def _has_its_targets_value(work: Written, rule: str) -> bool:
    answer = RULES[rule].answer_in(work.output) if rule == "boxed" else None
    end = work.output[-_LAST_CLAUSE:].rsplit(maxsplit=1)
    if not answer and (not end or rule == "gsm8k-strict"):
        return False
    value = _value(RULES[rule].cleaned(answer) if answer else end[-1])
    targets = (RULES["boxed"].cleaned(target)[:_LAST_CLAUSE] for target in work.targets)
    return value is not None and value in map(_value, targets)


def is_right_in_another_form(kind: AnswerKind, work: Written, rule: str) -> bool:
    """Say whether the answer that a rule rejects may be its target, written otherwise.

    A box may hold (B) or 18 dollars, and the point in 1.250 may mark the thousands.
    """
    if _has_its_targets_value(work, rule):
        return True
    has_points = kind is NUMBERS and any(
        map(_THOUSANDS_POINTS.search, (work.output, *work.targets))
    )
    if rule != "boxed" and not has_points:
        return False
    if (answer := RULES[rule].answer_in(work.output)) is None:
        return False
    answer, *targets = (
        text.replace(".", "") if _THOUSANDS_POINTS.fullmatch(text) else text
        for text in (RULES[rule].cleaned(answer) if rule == "boxed" else answer, *work.targets)
    )
    return bool(MARKERS[kind.plain[-1]](Written(answer, targets)))


def kind_of(work: Written) -> AnswerKind:
    target = work.targets[0].rpartition("#### ")[2].strip()
    if len(target) < 40 and _NUMBER.fullmatch(target):
        return NUMBERS
    return LETTERS if _LETTER.fullmatch(target) else TEXT


def plain_rule(work: Written) -> str:
    """Return the first of the item's plain rules that finds an answer, or else the last one."""
    *marked, last = kind_of(work).plain
    return next((rule for rule in marked if MARKERS[rule](work) is not None), last)


# A function that yields the rows it is given, and reports the progress.
Paced = Callable[[Iterable[Row]], Iterator[Row]]
_MOST_FILTERS_SHOWN = 3
# If a run has this many items and all are wrong, its texts are unlikely to be meant for exact
# match.
_ENOUGH_ALL_WRONG = 5
# A column may hold the verdicts if it calls at least this share of our right items right.
_AGREEMENT = 0.8


class Picked(NamedTuple):
    """The rule that marks a run, and the reason for it. `because` is empty if the user chose it."""

    rule: str
    because: str


class _Marked:
    """A run's credits under each rule that suits its targets, and each item's plain reading."""

    def __init__(self, rows: Sequence[Row], paced: Paced, is_circular: bool) -> None:
        self.is_circular = is_circular
        self.rows, self.works, self.paced = rows, [cast(Written, x.work) for x in rows], paced
        self.kinds = [kind_of(cast(Written, row.work)) for row in paced(rows)]
        self.present: list[AnswerKind] = list(dict.fromkeys(self.kinds))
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

    def first_mismatch(self, rule: str) -> int | None:
        """Return the first row on which this rule departs from the plain reading."""
        pairs = enumerate(zip(self.credits[rule], self.plain, strict=True))
        return next((place for place, (its, ours) in pairs if (its or 0) != (ours or 0)), None)

    def scores(self, credits: Sequence[Credit]) -> dict[str, float]:
        """Return the score under each filter, with the tries at an item taken together."""
        tries: dict[str, dict[object, list[float]]] = defaultdict(lambda: defaultdict(list))
        for row, credit in zip(self.rows, credits, strict=True):
            tries[row.filter][row.id, row.subject, row.fingerprint, row.target].append(credit or 0)
        each = partial(credit_of_tries, is_circular=self.is_circular)
        return {filter: fmean(map(each, its.values())) for filter, its in tries.items()}

    def option(self, title: str, credits: Sequence[Credit], **answer: str) -> Option:
        scores = self.scores(credits)
        shown = [
            f"{percent(score)} for {quoted(filter)}" if len(scores) > 1 else percent(score)
            for filter, score in islice(scores.items(), _MOST_FILTERS_SHOWN)
        ]
        return Option(f"{title}: {joined(shown)}", answer)

    def example(self, place: int) -> str:
        output, targets, *_ = self.works[place]
        return (
            f"the verdict on {quoted(self.rows[place].id)} depends on how its output "
            f"“{visible(output, 70)}” is read against the target “{visible(targets[0], 30)}”"
        )


def _by_the_outputs(marked: _Marked) -> Picked | str:
    """Return the rule that plainly fits, or else the reason why none does."""
    if marked.unclear is not None:
        return marked.example(marked.unclear)
    if 2 * (unanswered := marked.plain.count(None)) > len(marked.plain):
        output, targets, *_ = marked.works[marked.plain.index(None)]
        return (
            f"in {unanswered:,} of the {len(marked.plain):,} outputs, such as "
            f"“{visible(output, 70)}”, no answer is found that is written like the target "
            f"“{visible(targets[0], 30)}”"
        )
    if TEXT in marked.present and len(marked.plain) >= _ENOUGH_ALL_WRONG and not any(marked.plain):
        return "no output equals its target"
    kind, *others = marked.present
    # If the targets are of mixed kinds, use the rules for text: the others could never find it.
    rules = [x for x in (TEXT.plain if others else kind.rules) if x in marked.credits]
    rules.sort(key=lambda rule: marked.credits[rule].count(None))
    mismatches = [marked.first_mismatch(rule) for rule in rules]
    if None not in mismatches:
        return marked.example(mismatches[0] or 0)
    targets = joined([kind.name for kind in marked.present])
    return Picked(rules[mismatches.index(None)], f"the targets are {targets}")


def _by_the_stated_score(marked: _Marked, stated: float) -> Picked | str:
    for rule, credits in marked.credits.items():
        if is_as_stated(stated, marked.scores(credits)[""]):
            return Picked(rule, "this rule gives the score that the file states")
    return f"none gives the stated score of {percent(stated)}"


def _possible_verdicts(marked: _Marked, log: Log) -> list[str]:
    """Return the names of the table's columns that may hold verdicts other than ours.

    Such a column differs from our marks somewhere, and either calls most of our right items right
    or has a name that suggests verdicts.
    """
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
    if marked.is_circular:
        rule = "vlmevalkit-letter"
        yield marked.option(PROCEDURES[rule].title, marked.under(rule), preset=rule)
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
    """Return the rule that plainly fits these written answers, or else `preset`.

    If neither settles it, raise a Question that offers the possible rules and columns of verdicts.
    """
    if preset and preset in PROCEDURES:
        return Picked(preset, "")
    marked, stated = _Marked(rows, paced, log.is_circular), log.stated.get((CORRECT, ""))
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
        f"The run has no verdicts, and no rule clearly fits it: {found}. If none of these rules is "
        f"the benchmark’s own, add a column “{VERDICT.keyword}”. Which rule should mark the "
        "outputs?",
        options,
    )
