"""OpenCompass's files: predictions/<model>/<dataset>.json, and results/… with details."""

from collections.abc import Iterator
from statistics import fmean
from typing import Any

from ...checks import InputError
from ..records import items_in
from .asked import ending
from .repeats import ids_of_tries
from .rows import CORRECT, Choices, Log, Row, Work, Written, brief, is_as_stated, left_out

Entry = dict[str, Any]
_RESULTS = "OpenCompass results"
_LABEL = "label: "
_VERDICTS = "correct", "is_correct"


def is_predictions(document: Entry) -> bool:
    first = next(iter(document.values()), None)
    return isinstance(first, dict) and "prediction" in first and all(map(str.isdecimal, document))


def is_results(document: Entry) -> bool:
    has_score = isinstance(document.get("accuracy", document.get("score")), float | int)
    return isinstance(document.get("details"), dict | list) or (has_score and len(document) < 9)


def _golds(gold: object) -> list[str]:
    """Return the right answers. A results file holds a list of them as Python prints it."""
    return [str(one) for one in gold] if isinstance(gold, list) else items_in(str(gold))


def _work(entry: Entry, output: object, gold: object) -> Work:
    """Return an entry's output or options with its targets, or None if either is missing.

    A target that is an object holds a judge's instructions, and does not count as a right answer.
    """
    if gold in (None, "") or not _golds(gold) or isinstance(gold, dict):
        return None
    golds = _golds(gold)
    labels = {
        name.removeprefix(_LABEL): value["PPL"]
        for name, value in entry.items()
        if isinstance(value, dict) and "PPL" in value
    }
    if labels:
        # "PPL" is a mean loss, so its negative is the log-probability of an average token.
        right = [index for index, label in enumerate(labels) if label in golds]
        return Choices(list(labels), [-loss for loss in labels.values()], right) if right else None
    if not isinstance(output, str | int | float):
        return None
    return Written(str(output), golds, ending(entry.get("origin_prompt") or entry.get("prompt")))


def _repeats(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def read_predictions(document: Entry) -> Log:
    # OpenCompass leaves `gold` out when it is 0, as well as when there is none.
    notes = []
    zeros = [key for key, entry in document.items() if "gold" not in entry]
    are_zeros = any(type(entry.get("gold")) is int for entry in document.values())
    if zeros and are_zeros:
        notes.append(f"OpenCompass leaves out a target of 0, so {len(zeros):,} were taken as 0.")
    golds = {key: entry.get("gold", 0 if are_zeros else None) for key, entry in document.items()}
    prompts = [str(entry.get("origin_prompt", key)) for key, entry in document.items()]
    ids = ids_of_tries(list(document), prompts, list(map(str, golds.values())))
    rows = [
        Row(id, {}, _work(entry, output, golds[key]), target=brief(golds[key]))
        for id, (key, entry) in zip(ids, document.items(), strict=True)
        for output in _repeats(entry["prediction"])
    ]
    if marked := [row for row in rows if row.work]:
        notes += left_out([row.id for row in rows if not row.work], "target")
    return Log("OpenCompass predictions", marked or rows, notes)


def _numbered_rows(details: Entry) -> Iterator[Row]:
    entries = {key: entry for key, entry in details.items() if isinstance(entry, dict)}
    prompts = [str(entry.get("prompt", key)) for key, entry in entries.items()]
    ids = ids_of_tries(list(entries), prompts, [str(x["references"]) for x in entries.values()])
    for id, entry in zip(ids, entries.values(), strict=True):
        answer, gold = entry.get("predictions"), entry["references"]
        logged = [entry[name] for name in _VERDICTS if name in entry]
        is_right = logged[0] if logged else str(answer) in (str(gold), *_golds(gold))
        work = _work(entry, entry.get("origin_prediction", answer), gold)
        credit = float(is_right) if is_right or answer != "" else None
        yield Row(id, {"accuracy": credit}, work, target=brief(gold))


def _without_verdicts(rows: list[Row], document: Entry) -> Log:
    """Return the Log for a results file that does not say which items are right.

    The verdicts from comparing answers with targets are dropped if they contradict its stated
    score.
    """
    scores = [value / 100 for value in document.values() if isinstance(value, float | int)]
    ours = fmean(row.verdicts["accuracy"] or 0 for row in rows)
    stated = document.get("accuracy", document.get("score"))
    scores = scores if stated is None else [stated / 100]
    if not scores or any(is_as_stated(score, ours) for score in scores):
        says = "An item is right if the answer that OpenCompass extracted equals its target."
        return Log(_RESULTS, rows, [says])
    unmarked = [row._replace(verdicts={}) for row in rows]
    return Log(_RESULTS, unmarked, stated={(CORRECT, ""): scores[0]})


def _listed_rows(details: list[Entry]) -> Iterator[Row]:
    """Yield a row for each attempt at each item, from details that are given as a list.

    Each field of an entry is a list, with one element for each time that the item was asked.
    """
    for number, entry in enumerate(details):
        id = str(entry.get("example_abbr", number))
        verdicts = _repeats(next(entry[name] for name in _VERDICTS if name in entry))
        outputs = _repeats(entry.get("origin_prediction", entry.get("pred")))
        gold = _repeats(entry.get("answer", entry.get("refr")))[0]
        for repeat, is_right in enumerate(verdicts):
            work = _work(entry, outputs[repeat], gold) if len(outputs) == len(verdicts) else None
            yield Row(id, {"accuracy": float(is_right)}, work, target=brief(gold))


def read_results(document: Entry) -> Log:
    if not (details := document.get("details")):
        raise InputError(
            "This is a summary, as OpenCompass writes in results/: a score with no items. Bring "
            "the file of the same name from predictions/, or run with --dump-eval-details."
        )
    if isinstance(details, dict):
        rows = list(_numbered_rows(details))
        if not any(isinstance(x, dict) and x.keys() & _VERDICTS for x in details.values()):
            return _without_verdicts(rows, document)
    elif all(entry.keys() & _VERDICTS for entry in details):
        rows = list(_listed_rows(details))
    else:
        raise InputError(
            "These OpenCompass results do not say which items are right. Bring the file of the "
            "same name from predictions/."
        )
    stated = {("accuracy", ""): document["accuracy"] / 100} if "accuracy" in document else {}
    return Log(_RESULTS, rows, stated=stated)
