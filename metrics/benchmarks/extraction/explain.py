"""The explanation of one answer: every step in words, and the shorter outline for a page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from typing import NamedTuple

from ...core.evidence import Cell, Picture, Table, TableRow
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.values import joined, plural
from ..verdict_tile import VerdictTile
from .rules import RIGHT, ROLES, RULES, WRONG, Marking, answer_of, outcome, spelled, visible


class Size(NamedTuple):
    characters: int
    lines: int


# The GLANCE excerpt has to fit on the first screen. WHOLE is limited only to keep the page small.
GLANCE, WHOLE = Size(280, 5), Size(10_000, 500)
_BRACKETS = {"": "{}", "cue": "{}", "passed": "({})", "taken": "[{}]"}


class Span(NamedTuple):
    """A span of the output that is highlighted in one way.

    `kind` is "taken" for the answer, "passed" for a match that the rule passes over, "cue" for the
    rest of a match around its answer, and empty for all other text.
    """

    text: str
    kind: str = ""


class Excerpt(NamedTuple):
    runs: Sequence[Span]
    # Descriptions of the text that is left out on either side, such as "120 characters".
    before: str
    after: str
    takes_last: bool


def _window(text: str, at: int, size: Size) -> tuple[int, int]:
    """Return the start and end of an excerpt around position `at` that fits in `size`.

    The excerpt starts and ends at a word boundary if there is one nearby.
    """
    if len(text) <= size.characters and text.count("\n") < size.lines:
        return 0, len(text)
    ahead = "\n".join(text[at : at + size.characters // 3].split("\n")[:2])
    lines_left = size.lines - ahead.count("\n")
    behind = text[max(at + len(ahead) - size.characters, 0) : at].split("\n")[-lines_left:]
    start = at - len("\n".join(behind))
    end = start + len("\n".join(text[start : start + size.characters].split("\n")[: size.lines]))
    if start and not text[start - 1].isspace():
        start = text.find(" ", start, min(start + 20, at)) + 1 or start
    if end < len(text) and not text[end].isspace():
        space = text.rfind(" ", max(end - 20, at + 1), end)
        end = end if space < 0 else space
    return start, end


def _spans(marking: Marking, start: int, end: int) -> Iterator[tuple[int, str]]:
    """Yield the end position and the kind of each span of the excerpt."""
    taken = marking.taken
    if not marking.rule.pattern:
        yield end, "taken"
    for match in marking.matches:
        if match.end() > start and match.start() < end:
            first, last = match.span(match.lastindex or 0)
            yield from [(match.start(), ""), (first, "cue")]
            yield from [(last, "taken" if match is taken else "passed"), (match.end(), "cue")]
    yield end, ""


def _left_out(characters: int, matches: int) -> str:
    holding = f", with {plural(matches, 'possible answer')}" if matches else ""
    return plural(characters, "character") + holding if characters else ""


def excerpt(marking: Marking, size: Size) -> Excerpt:
    text, taken = marking.searched, marking.taken
    # If the pattern finds no answer, show the end of the output, where one was most likely due.
    otherwise = len(text) if marking.rule.pattern else 0
    at = taken.start(taken.lastindex or 0) if taken else otherwise
    start, end = _window(text, at, size)
    runs, position = [], start
    for stop, kind in _spans(marking, start, end):
        if (stop := min(stop, end)) > position:
            runs.append(Span(text[position:stop], kind))
            position = stop
    before = _left_out(start, sum(match.end() <= start for match in marking.matches))
    after = _left_out(len(text) - end, sum(match.start() >= end for match in marking.matches))
    return Excerpt(runs, before, after, marking.rule.takes == "last")


def as_picture(part: Excerpt, macro: str) -> Picture:
    line = "".join(_BRACKETS[run.kind].format(run.text) for run in part.runs)
    line = f"{'… ' if part.before else ''}{line}{' …' if part.after else ''}"
    table = Table(
        ("Text", "Possible answers"), [("Output", line)], "[extracted] (ignored)", "words"
    )
    return Picture(macro, part, table)


def as_number(text: str) -> Decimal | None:
    try:
        number = Decimal(text.replace(",", "").replace("$", "").strip().removesuffix("."))
    except InvalidOperation:
        return None
    return number if number.is_finite() else None


def _empty(marking: Marking) -> Iterator[str]:
    sides = {"answer": marking.answer, "target": marking.target}
    for side, text in sides.items():
        if text == "":
            yield f"Warning: the {side} is empty."
        elif text and not marking.rule.cleaned(text):
            yield f"Warning: the {side}, {spelled(text)}, is empty after normalizing."
    if marking.outcome == RIGHT and not marking.rule.cleaned(marking.target):
        yield "Two empty texts count as equal, so this score says nothing about the model."


def _why_wrong(marking: Marking, answer: str) -> Iterator[str]:
    rule, taken = marking.rule, marking.taken
    ours, theirs = rule.cleaned(answer), rule.cleaned(marking.target)
    if ours.strip() == theirs.strip():
        yield "The answer and the target differ only in a space or line break at one end."
    elif as_number(ours) is not None and as_number(ours) == as_number(theirs):
        yield "The answer and the target are the same number, but the rule compares them as text."
    elif ours.lower() == theirs.lower():
        yield "The pattern ignores letter case, but the comparison does not."
    elif theirs in map(rule.cleaned, {answer_of(match) for match in marking.matches}):
        yield f"Another possible answer equals the target, but the rule takes the {rule.takes}."
    if taken and rule is RULES["gsm8k-cot"] and taken[0][-1].isdecimal():
        yield (
            "The pattern needs one more character after the number, such as a full stop. "
            "There is none on this line, so it uses up the last digit."
        )


def traps(marking: Marking) -> Iterator[str]:
    yield from _empty(marking)
    answer, taken = marking.answer, marking.taken
    if answer is None:
        return
    if marking.outcome == WRONG:
        yield from _why_wrong(marking, answer)
    numbers = as_number(answer), as_number(marking.target)
    if marking.outcome == RIGHT and None not in numbers and numbers[0] != numbers[1]:
        yield "Warning: these are different numbers. Normalization makes them look equal."
    if taken and taken[0][-1].isalpha() and marking.searched[taken.end() :][:1].isalpha():
        yield f"The {spelled(answer)} is only the first letter of a word. The rule takes it anyway."


def _search(e: Explanation[Marking]) -> Stage:
    marking, rule = e.detail, e.detail.rule
    says = "This rule does not search the output. It takes the whole output as the answer."
    if rule.pattern:
        count = len(marking.matches)
        finds = plural(count, "possible answer") if count else "none"
        says = (
            "A benchmark is marked by a program, which has to find the final answer in the text "
            "that the model wrote (the output). This is called answer extraction. The rule "
            f"“{rule.title}” uses a fixed pattern to look for {rule.looks_for}. It finds {finds}"
        )
        says += f", and takes the {rule.takes}." if count > 1 else "."
    if marking.searched != marking.output:
        first = joined([clean_up.says for clean_up in rule.before])
        says += f" Before it searches, the rule has to {first}, so they are not shown here."
    picture = as_picture(excerpt(marking, WHOLE), "extraction.whole")
    return Stage("Extract the answer", says, [e["found"]], [picture], "search")


def _clean_up(marking: Marking, is_brief: bool = False) -> Stage:
    """Return the stage that normalizes. A brief one omits the edits that change nothing."""

    def cell(text: str) -> str:
        return visible(text) or "(empty)"

    sides = {"Answer": marking.answer, "Target": marking.target}
    texts = {side: text for side, text in sides.items() if text is not None}
    rows: list[TableRow] = [["At the start", *map(cell, texts.values())]]
    for clean_up in marking.rule.after:
        before, texts = texts, {side: clean_up.apply(text) for side, text in texts.items()}
        if is_brief and texts == before:
            continue
        cells = [
            Cell("no change", "faded") if text == before[side] else cell(text)
            for side, text in texts.items()
        ]
        rows.append([f"{len(rows)}. {clean_up.says[0].upper()}{clean_up.says[1:]}", *cells])
    says = "This rule normalizes nothing, so even letter case counts."
    if marking.rule.after:
        rows.append([Cell("At the end", "total"), *map(cell, texts.values())])
        says = (
            "Some differences in formatting should not count. So the extracted answer and the "
            "target (the benchmark’s right answer) go through the same edits, in this order. This "
            "is called normalization."
        )
        says += " The table lists the edits that change something here." if is_brief else ""
    table = Table(["Normalization", *texts], rows, kind="words")
    return Stage("Normalize the answer and the target", says, evidence=[table], key="clean")


def _other_rules(marking: Marking, is_brief: bool = False) -> Stage:
    """Return the stage that tries every rule. A brief one lists one rule for each verdict."""
    rows: list[TableRow] = []
    passed, seen = 0, {marking.outcome}
    for rule in RULES.values():
        answer = rule.answer_in(marking.output)
        result = outcome(rule, answer, marking.target)
        passed += result == RIGHT
        if is_brief and result in seen and rule is not marking.rule:
            continue
        seen.add(result)
        name = f"{rule.title}: {rule.looks_for}"
        extracted = "–" if answer is None else visible(answer, 20) or "(empty)"
        rows.append(
            [
                Cell(f"{name} (in use)", "chosen") if rule is marking.rule else name,
                extracted if rule.pattern else "(the whole output)",
                Cell(result, ROLES[result]),
            ]
        )
    says = "A benchmark’s score depends on its extraction rule as well as on the model. "
    if not is_brief:
        says += (
            f"The same output is marked right by {passed or 'none'} of these {len(RULES)} rules. "
            "GSM8K (maths) and SQuAD (reading) are benchmarks, and simple-evals is an "
            "evaluation tool."
        )
    elif rows[1:]:
        says += f"These {len(rows)} rules each give the same output a different verdict."
    else:
        says += "For this output, however, the other rules for such answers give the same verdict."
    table = Table(("Rule", "Extracts", "Verdict"), rows, kind="words")
    return Stage("Try the other rules", says, evidence=[table], key="rules")


def _pattern(marking: Marking) -> list[Stage]:
    if not (pattern := marking.rule.pattern):
        return []
    says = "The pattern is a regular expression. The answer is the part in round brackets."
    table = Table(("Rule", "Pattern"), [(marking.rule.title, pattern.pattern)], kind="words")
    return [Stage("Read the pattern", says, evidence=[table], key="pattern")]


def _summary(marking: Marking) -> str:
    rule, answer = marking.rule, marking.answer
    if answer is None:
        return f"No answer is found. The rule looks for {rule.looks_for}, and there is none."
    takes = f"The rule extracts {spelled(answer)}"
    if (cleaned := rule.cleaned(answer)) != answer:
        takes += f" and normalizes it to {spelled(cleaned)}"
    if marking.outcome == RIGHT:
        return f"{takes}. That equals the target, so the answer is marked right."
    target = spelled(rule.cleaned(marking.target))
    return f"{takes}. The target is {target}, so the answer is marked wrong."


def make_story(e: Explanation[Marking]) -> Story:
    marking = e.detail
    compare = Stage(
        "Check for an exact match",
        "Exact match (EM) is 1 if the two normalized texts are identical, and otherwise 0. A "
        "benchmark’s score is the mean of these 1s and 0s over all its questions.",
        [e["correct"]],
        key="compare",
    )
    stages = [_search(e), *_pattern(marking), _clean_up(marking), compare, _other_rules(marking)]
    return Story(_summary(marking), stages, list(traps(marking)))


def _comparison(marking: Marking) -> Picture:
    rule, answer = marking.rule, marking.answer
    ours = None if answer is None else visible(rule.cleaned(answer))
    theirs = visible(rule.cleaned(marking.target))
    table = Table(("Answer", "Target", "Verdict"), [(ours or "–", theirs, marking.outcome)])
    sides = [("Normalized answer", ours), ("Normalized target", theirs)]
    sign = "=" if marking.outcome == RIGHT else "≠"
    data = sides, sign, marking.outcome, ROLES[marking.outcome]
    return Picture("extraction.weighing", data, table)


def outline(e: Explanation[Marking]) -> Outline:
    marking, search = e.detail, replace(e.stage("search"), steps=())
    glance = excerpt(marking, GLANCE)
    output = as_picture(glance, "extraction.glance")
    if not (glance.before or glance.after):
        search = replace(search, evidence=[output])
    detail = (
        marking.outcome if marking.answer is None else f"the answer is marked {marking.outcome}"
    )
    tiles = [VerdictTile(e["correct"], name="Exact match (1 or 0)", detail=detail)]
    clean_up, rules = _clean_up(marking, is_brief=True), _other_rules(marking, is_brief=True)
    stages = [search, clean_up, e.stage("compare"), rules]
    return Outline(tiles, stages, [output, _comparison(marking)])
