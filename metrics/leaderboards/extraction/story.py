"""How one written answer is marked, step by step."""

from ...working.evidence import Cell, Row, Table
from ...working.explanation import Explanation, Stage, Story
from ...working.values import joined, plural
from .excerpt import WHOLE, as_picture, excerpt
from .marking import RIGHT, ROLES, Marking, outcome, spelled, visible
from .rules import RULES
from .traps import traps


def _search(e: Explanation[Marking]) -> Stage:
    marking, rule = e.detail, e.detail.rule
    says = "This rule does not search. The whole output is the answer."
    if rule.pattern:
        count = len(marking.matches)
        finds = plural(count, "match", "matches") if count else "no match"
        says = f"A program looks for {rule.looks_for}, with a fixed pattern. It finds {finds}"
        says += f", and takes the {rule.takes}." if count > 1 else "."
    if marking.searched != marking.output:
        first = joined([clean_up.says for clean_up in rule.before])
        says = f"First {first}; the output is shown without them. {says}"
    picture = as_picture(excerpt(marking, WHOLE), "extraction.whole")
    return Stage("Find the answer", says, [e["found"]], [picture], "search")


def _clean_up(marking: Marking) -> Stage:
    def cell(text: str) -> str:
        return visible(text) or "(empty)"

    sides = {"Answer": marking.answer, "Target": marking.target}
    texts = {side: text for side, text in sides.items() if text is not None}
    rows: list[Row] = [["At the start", *map(cell, texts.values())]]
    for number, clean_up in enumerate(marking.rule.after, 1):
        before, texts = texts, {side: clean_up.apply(text) for side, text in texts.items()}
        cells = [
            Cell("no change", "faded") if text == before[side] else cell(text)
            for side, text in texts.items()
        ]
        rows.append([f"{number}. {clean_up.says[0].upper()}{clean_up.says[1:]}", *cells])
    says = "This rule cleans nothing up, so even capitals count."
    if marking.rule.after:
        rows.append([Cell("At the end", "total"), *map(cell, texts.values())])
        says = (
            "Some differences should not count, so the answer and the target get the same "
            "clean-ups, in this order. That is called normalising."
        )
    table = Table(["Clean-up", *texts], rows, kind="words")
    return Stage("Clean both up", says, evidence=[table], key="clean")


def _every_rule(marking: Marking) -> Stage:
    rows: list[Row] = []
    passed = 0
    for rule in RULES.values():
        answer = rule.answer_in(marking.output)
        result = outcome(rule, answer, marking.target)
        passed += result == RIGHT
        name = f"{rule.title}: {rule.looks_for}"
        rows.append(
            [
                Cell(f"{name} (in use)", "chosen") if rule is marking.rule else name,
                "–" if answer is None else visible(answer, 20) or "(empty)",
                Cell(result, ROLES[result]),
            ]
        )
    says = (
        f"The same output is marked right by {passed or 'none'} of these {len(RULES)} rules. "
        "A score always belongs to the model and the rule together."
    )
    table = Table(("Rule", "Takes", "Verdict"), rows, kind="words")
    return Stage("Try the other rules", says, evidence=[table], key="rules")


def _pattern(marking: Marking) -> list[Stage]:
    if not (pattern := marking.rule.pattern):
        return []
    says = "It is a regular expression, and the answer is what a group in round brackets matches."
    table = Table(("Rule", "Pattern"), [(marking.rule.title, pattern.pattern)], kind="words")
    return [Stage("The pattern, as a program reads it", says, evidence=[table], key="pattern")]


def _summary(marking: Marking) -> str:
    rule, answer = marking.rule, marking.answer
    if answer is None:
        return f"No answer found: the rule looks for {rule.looks_for}, and there is none."
    takes = f"the rule takes {spelled(answer)}"
    if (cleaned := rule.cleaned(answer)) != answer:
        takes += f" and cleans it up to {spelled(cleaned)}"
    if marking.outcome == RIGHT:
        return f"Marked right: {takes}, the same as the target."
    return f"Marked wrong: {takes}, but the target is {spelled(rule.cleaned(marking.target))}."


def tell(e: Explanation[Marking]) -> Story:
    marking = e.detail
    compare = Stage(
        "Compare them, character by character",
        "The answer scores 1 if the two texts are exactly the same, and otherwise 0. A benchmark’s "
        "score is the mean of these, often called exact match.",
        [e["correct"]],
        key="compare",
    )
    stages = [_search(e), *_pattern(marking), _clean_up(marking), compare, _every_rule(marking)]
    return Story(_summary(marking), stages, list(traps(marking)))
