"""A run as a plain table: outputs and targets, or a verdict for each item, or all three."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from string import ascii_uppercase

from ... import checks
from ...checks import InputError, quoted
from ...questions import Option, Question, one_of
from ..columns import Role, are_namesakes, plain
from ..records import Null, items_in
from ..sheet import Chosen, Sheet
from .groups import groups_in
from .names import EXTRAS, NO_ANSWERS, OUTPUT, QUESTION_IDS, RUN_ROLES, TARGET, VERDICT
from .repeats import ids_of_rounds, ids_of_tries
from .rows import CORRECT, Log, Row, Written, brief, left_out

_RIGHT = "true t yes y right correct pass passed ok c ✓ ✔ ✅"
_WRONG = "false f no n wrong incorrect fail failed i x ✗ ✘ ❌"
_CREDITS = {"p": 0.5, **dict.fromkeys(_RIGHT.split(), 1.0), **dict.fromkeys(_WRONG.split(), 0.0)}
# How pandas and spreadsheets may write a column of numbers.
_FLOAT = re.compile(r"-?\d{1,15}\.0|-?\d(\.\d+)?[eE][+-]\d\d")
_NESTED = re.compile(r"""\s*(\[\s*)?\{\s*["']""")
_OWN_NAMES = {*EXTRAS, *(role.keyword for role in RUN_ROLES)}
_OPENCOMPASS_SUMMARY = {"dataset", "version", "metric", "mode"}


class Columns(dict[str, Sequence[str]]):
    """The columns of a run under our own names. They have been checked, and are not read again."""

    # Each row's group, for each kind of group that the table names.
    groups: Mapping[str, Sequence[str]] = {}


@lru_cache(maxsize=1024)
def credit_of(cell: str) -> float | None:
    """Return the credit from 0 to 1 that a cell states, or None if the cell is not a verdict."""
    if (credit := _CREDITS.get(cell.strip().casefold())) is not None:
        return credit
    number = checks.parse_number(cell)
    return float(number) if number is not None and 0 <= number <= 1 else None


def _is_blank(cell: str) -> bool:
    return isinstance(cell, Null) or not cell.strip()


def _holds_verdicts(cells: Sequence[str]) -> bool:
    """Return whether a column's first cells are verdicts or blank.

    The name is not enough, since a column "correct" may hold the right answers. Only the first rows
    are used, because a page's preview has only those.
    """
    return all(_is_blank(cell) or credit_of(cell) is not None for cell in cells[:3])


def _is_right_or_wrong(cells: Sequence[str]) -> bool:
    """Return whether a column holds both right and wrong, and nothing else except half credit."""
    if not _holds_verdicts(cells):
        return False
    return {credit_of(cell) for cell in set(cells) if not _is_blank(cell)} - {0.5} == {0, 1}


def _may_be_confidence(sheet: Sheet, named: Mapping[str, str]) -> bool:
    """Return whether a column such as "score" may hold the model's confidence, not verdicts.

    Real verdicts, even with partial credit, are sometimes exactly 0 or 1, and give full credit to
    an output that equals its target.
    """
    if plain(named[VERDICT.keyword]) not in VERDICT.vague:
        return False
    scores, outputs, targets = (sheet.columns[named[role.keyword]] for role in RUN_ROLES)
    partial = {cell for cell in set(scores) if credit_of(cell) not in (None, 0, 1)}
    if not partial:
        return False
    rows = zip(scores, outputs, targets, strict=True)
    return len(partial) == len(set(scores)) or any(x in partial and a == b for x, a, b in rows)


def roles_in(sheet: Sheet, chosen: Chosen) -> Sequence[Role]:
    """Return the roles that this table fills: verdicts, outputs and targets, or all three."""
    found, guessed = sheet.assign(RUN_ROLES, chosen)
    named = {keyword: column for keyword, column in found.items() if keyword not in guessed}
    has_texts = OUTPUT.keyword in named and TARGET.keyword in named
    if verdicts := named.get(VERDICT.keyword):
        is_meant = chosen.get(VERDICT.keyword) or len(named) == 1
        is_doubtful = has_texts and _may_be_confidence(sheet, named)
        if is_meant or (_holds_verdicts(sheet.columns[verdicts]) and not is_doubtful):
            return RUN_ROLES if has_texts else [VERDICT]
    elif not named:
        left_over = sheet.assign([VERDICT], chosen).columns.get(VERDICT.keyword)
        if left_over and _holds_verdicts(sheet.columns[left_over]):
            return [VERDICT]
    return OUTPUT, TARGET


def _refuse_other_tables(sheet: Sheet, roles: Sequence[Role], chosen: Chosen) -> None:
    if set(sheet.columns) >= _OPENCOMPASS_SUMMARY:
        raise InputError(
            "This is OpenCompass’s summary: scores with no items. Bring a file from predictions/ "
            "or results/."
        )
    found, guessed = sheet.assign(roles, chosen)
    unsure = [found[keyword] for keyword in guessed] if found else _free_columns(sheet, ())
    for name in unsure:
        if _NESTED.match(sheet.columns[name][0]):
            raise InputError(
                f"The column {quoted(name)} holds nested records, not answers. Bring a flat table "
                "with one row for each item: its id and verdict, or its output and target."
            )


def _free_columns(sheet: Sheet, taken: Collection[str]) -> list[str]:
    unused = (name for name in sheet.columns if name not in taken and name not in sheet.indexes)
    return [name for name in unused if plain(name) not in NO_ANSWERS]


def _ask_for_the_other_side(sheet: Sheet, found: Mapping[str, str]) -> None:
    for has, lacks in (OUTPUT, TARGET), (TARGET, OUTPUT):
        if has.keyword in found and lacks.keyword not in found:
            if free := _free_columns(sheet, found.values()):
                asks = f"Which column holds the {lacks.meaning}?"
                raise Question(asks, one_of(lacks.keyword, free))
            raise InputError(
                f"This run has {has.keyword}s but no {lacks.keyword}s that we can find. Bring a "
                f"table with a column “{lacks.keyword}”."
            )


def _ask_among_verdicts(sheet: Sheet, found: Mapping[str, str], chosen: Chosen) -> None:
    """Ask if several columns, such as “em” and “acc”, have an equal claim to be the verdicts."""
    taken = found.get(VERDICT.keyword, "")
    if chosen.get(VERDICT.keyword) or not taken:
        return
    as_sure = VERDICT.vague if plain(taken) in VERDICT.vague else VERDICT.names
    free = {name for name in sheet.columns if plain(name) in as_sure} - set(found.values())
    others = (name for name in sheet.columns if name in free or are_namesakes(name, taken))
    rivals = [
        name
        for name in others
        if _holds_verdicts(cells := sheet.columns[name])
        and list(map(credit_of, cells)) != list(map(credit_of, sheet.columns[taken]))
    ]
    if rivals:
        raise Question(
            "Which column holds the verdicts?", one_of(VERDICT.keyword, [taken, *rivals])
        )


def _ask_if_target_or_verdict(sheet: Sheet, roles: Sequence[Role], chosen: Chosen) -> None:
    sides, guessed = sheet.assign([OUTPUT, TARGET], chosen)
    if len(sides) < 2 or chosen.get(VERDICT.keyword) or chosen.get(TARGET.keyword):
        return
    output, column = sides[OUTPUT.keyword], sides[TARGET.keyword]
    if roles == [VERDICT]:
        is_taken = column == sheet.assign(roles, chosen).columns.get(VERDICT.keyword)
        is_either = is_taken and _holds_verdicts(sheet.columns[output])
    else:
        is_either = guessed == [TARGET.keyword] and _is_right_or_wrong(sheet.columns[column])
    if is_either:
        raise Question(
            f"Does {quoted(column)} hold the right answers, or say whether {quoted(output)} is "
            "right?",
            [
                Option("It holds the right answers", {TARGET.keyword: column}),
                Option("It holds the verdicts", {VERDICT.keyword: column}),
            ],
        )


def _extras(sheet: Sheet, taken: Collection[str]) -> dict[str, Sequence[str]]:
    """Return the optional columns that the table has, such as ids and subjects, by our names."""
    free = {plain(name): cells for name, cells in sheet.columns.items() if name not in taken}
    repeating = [x for x in QUESTION_IDS if x in free and len(set(free[x])) < len(free[x])]
    extras: dict[str, Sequence[str]] = {}
    for extra, names in {**EXTRAS, "id": (*repeating, *EXTRAS["id"])}.items():
        if name := next((name for name in names if name in free), None):
            extras[extra] = free[name]
    letters = list(takewhile(lambda letter: plain(letter) in free, ascii_uppercase))
    if len(letters) > 1:
        rows = zip(*(free[plain(letter)] for letter in letters), strict=True)
        extras["options"] = [
            "\n".join(f"{letter}. {x}" for letter, x in zip(letters, row, strict=True) if x)
            for row in rows
        ]
    return extras


def run_columns(sheet: Sheet, **chosen: str | None) -> tuple[Columns, list[str]]:
    """Return the columns that are used, under our own names, and a note on how they were found.

    A column that may hold the verdicts, although nothing names it so, keeps its own name.
    """
    roles = roles_in(sheet, chosen)
    found = sheet.assign(roles, chosen).columns
    _refuse_other_tables(sheet, roles, chosen)
    _ask_for_the_other_side(sheet, found)
    _ask_if_target_or_verdict(sheet, roles, chosen)
    _ask_among_verdicts(sheet, found, chosen)
    # What a lone column of verdicts holds settles its role, whatever its name.
    cells, how = sheet.pick(roles, found if roles == [VERDICT] else chosen)
    columns = Columns(zip((role.keyword for role in roles), cells, strict=True))
    for number, cell in zip(sheet.numbers, columns.get(VERDICT.keyword, ()), strict=False):
        if not _is_blank(cell) and credit_of(cell) is None:
            raise InputError(
                f"The verdict in row {number:,} is {quoted(cell)}. Write right or wrong, true or "
                "false, or a number from 0 to 1."
            )
    columns.update(_extras(sheet, found.values()))
    questions = () if "circular_id" in columns else columns.get("question", ())
    if questions and (ids := ids_of_rounds(sheet.columns, questions, columns.get("id", ()))):
        columns["circular_id"] = ids
    columns.groups = groups_in({k: v for k, v in sheet.columns.items() if k not in found.values()})
    if rounds := columns.get("circular_id"):
        columns.groups = {"question": rounds}
    if VERDICT not in roles:
        for name in _free_columns(sheet, {*found.values(), *_OWN_NAMES}):
            is_score = plain(name) in VERDICT.vague and _holds_verdicts(sheet.columns[name])
            if is_score or _is_right_or_wrong(sheet.columns[name]):
                columns[name] = sheet.columns[name]
    return columns, [how]


def _targets(cells: Sequence[str], notes: list[str]) -> list[str]:
    targets = ["" if _is_blank(cell) else cell.strip() for cell in cells]
    if any(targets) and all(map(_FLOAT.fullmatch, filter(None, targets))):
        notes.append(
            "The targets are written like 18.0 or 1.8E+01, so we read whole numbers like 18."
        )
        return [repr(float(target)).removesuffix(".0") if target else "" for target in targets]
    return targets


def _ids(columns: Columns, targets: Sequence[str], blank: Sequence[str]) -> Sequence[str]:
    """Return an id for each row. Repeated attempts at one question share an id."""
    cells = columns.get("circular_id") or columns.get("id", blank)
    ids = [id.strip() or f"row {n}" for n, id in enumerate(cells, 1)]
    if "circular_id" in columns:
        return ids
    # Without targets, a prompt could be the name of a template that many questions share.
    if "question" not in columns and not ("prompt" in columns and any(targets)):
        return ids
    asked = [columns.get(x, blank) for x in ("filter", "subject", "cluster", "question", "prompt")]
    if len(set(zip(ids, *asked[:2], strict=True))) < len(ids):
        return ids
    return ids_of_tries(ids, list(zip(*asked, strict=True)), targets)


def _deciding(columns: Columns) -> str:
    """Return the name of the column in which a row must have a value to be scored."""
    has_verdicts = not all(map(_is_blank, columns.get(VERDICT.keyword, ())))
    return VERDICT.keyword if has_verdicts else TARGET.keyword


def scored_rows(columns: Columns) -> list[int]:
    """Return the indexes of the table's rows that are not left out of its run."""
    return [n for n, cell in enumerate(columns.get(_deciding(columns), ())) if not _is_blank(cell)]


def _rows(columns: Columns, notes: list[str], unnamed: dict[str, list[float]]) -> Iterator[Row]:
    blank = [""] * len(next(iter(columns.values())))
    subjects, filters, clusters, questions, verdicts, outputs = (
        columns.get(name, blank)
        for name in ("subject", "filter", "cluster", "question", VERDICT.keyword, OUTPUT.keyword)
    )
    targets = _targets(columns.get(TARGET.keyword, blank), notes)
    asked, options = columns.get("question") or columns.get("prompt", blank), columns.get("options")
    if options:
        asked = [f"{text}\n{its}".strip() for text, its in zip(asked, options, strict=True)]
    has_verdicts, unscored = _deciding(columns) == VERDICT.keyword, []
    listed, judges = options or blank, columns.get("judge_answer", blank)
    is_circular = "circular_id" in columns
    for n, (id, target) in enumerate(zip(_ids(columns, targets, blank), targets, strict=True)):
        if _is_blank(verdicts[n] if has_verdicts else target):
            unscored.append(id)
            continue
        for name, credits in unnamed.items():
            credits.append(credit_of(columns[name][n]) or 0)
        output = "" if _is_blank(outputs[n]) else outputs[n]
        work = None
        if target:
            accepted = items_in(target) or [target]
            work = Written(output, accepted, asked[n], listed[n], judges[n], subjects[n])
        yield Row(
            id,
            {CORRECT: credit_of(verdicts[n])} if has_verdicts else {},
            work,
            filters[n].strip(),
            subjects[n].strip(),
            # The right letter moves from round to round.
            target="" if is_circular else brief(target),
            question=questions[n],
            cluster="" if _is_blank(clusters[n]) else clusters[n].strip(),
        )
    notes += left_out(unscored, "verdict" if has_verdicts else "target")


def table_log(columns: Columns, notes: list[str]) -> Log:
    unnamed: dict[str, list[float]] = {name: [] for name in columns if name not in _OWN_NAMES}
    rows = _rows(columns, notes, unnamed)
    is_circular = "circular_id" in columns
    return Log("", rows, notes, has_ids="id" in columns, unnamed=unnamed, is_circular=is_circular)
