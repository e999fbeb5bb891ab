"""The explanation of one question: every step in words, and the shorter outline for a page."""

import math
from collections.abc import Iterator
from dataclasses import replace

from ...core.evidence import Cell, Chart, Table, TableRow
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.values import decimal
from ..verdict_tile import VerdictTile
from .formula import LENGTHS, LETTERS, UNITS, Marked, letters_of, shown

_HEADINGS = {"acc": "Log-probability", "acc_norm": "Per character", "acc_bytes": "Per byte"}


def _table(marked: Marked, metric: str) -> Table:
    race, length = marked.races[metric], LENGTHS[metric]
    rows: list[TableRow] = []
    for index, option in enumerate(marked.options):
        # The first table spells the options out, which leaves the others room for their numbers.
        name = LETTERS[index] if length else f"{LETTERS[index]}. {shown(option)}"
        row = [Cell(f"{name} ✓", "matched") if index in marked.gold else Cell(name)]
        if length:
            logprob = marked.races["acc"].scores[index].value
            row += [Cell(decimal(logprob, 2)), Cell(f"{length(option):,}")]
        score = decimal(race.scores[index].value, 4 if length else 2)
        rows.append(
            [*row, Cell(f"predicted: {score}", "chosen") if index == race.picked else score]
        )
    divided = [f"{UNITS[metric].title()}s", _HEADINGS[metric]] if length else []
    return Table(["Option", "Log-probability", *divided], rows, "✓ marks a right answer.")


def _stage(e: Explanation[Marked], metric: str, title: str, says: str) -> Stage:
    marked, race = e.detail, e.detail.races[metric]
    # The table lists every option, so only those that decide the verdict get a formula.
    rivals = sorted({marked.races["acc"].picked, race.picked, marked.gold[0]})
    divisions = [race.scores[index] for index in rivals] if LENGTHS[metric] else []
    return Stage(title, says, [*divisions, e[metric]], [_table(marked, metric)], metric)


def _summary(e: Explanation[Marked]) -> str:
    def outcome(metric: str) -> str:
        letter = LETTERS[e.detail.races[metric].picked]
        return f"{letter}, which is {'right' if e[metric].value else 'wrong'}"

    if e.detail.races["acc"].picked == e.detail.races["acc_norm"].picked:
        return f"With or without length normalization, the model predicts {outcome('acc')}."
    return (
        f"The most probable option is {outcome('acc')}. "
        f"After dividing by length, the model predicts {outcome('acc_norm')}."
    )


def _notes(marked: Marked) -> Iterator[str]:
    ties: dict[str, list[str]] = {}
    for metric, race in marked.races.items():
        if len(race.tied) > 1:
            ties.setdefault(letters_of(race.tied, "and"), []).append(metric)
        elif metric != "acc_bytes":
            second, best = sorted(map(float, race.scores))[-2:]
            if math.isclose(best, second, rel_tol=1e-12):
                yield f"For {metric}, the two best options differ only by floating-point rounding."
    for letters, metrics in ties.items():
        yield f"{letters} tie ({', '.join(metrics)}). The first of them is the prediction."
    if empty := [index for index, option in enumerate(marked.options) if not option]:
        yield f"An empty option ({letters_of(empty, 'and')}) comes last after dividing by length."
    if all(option.startswith(" ") for option in marked.options):
        yield (
            "Every option starts with a space, which is counted here. lm-evaluation-harness logs "
            "the space after the question with each option, but does not count it."
        )


def make_story(e: Explanation[Marked]) -> Story:
    stages = [
        _stage(
            e,
            "acc",
            "Find the most probable option",
            "The model does not write an answer. It gives the probability that each option follows "
            "the question, as a natural logarithm: a log-probability of 0 means certain, and a "
            "more negative one means less probable. The option with the highest log-probability is "
            "the prediction. Accuracy (acc) is 1 if that option is right, and otherwise 0.",
        ),
        _stage(
            e,
            "acc_norm",
            "Normalize by length",
            "A longer option has more text to predict, so its log-probability tends to be lower. "
            "Length-normalized accuracy (acc_norm) allows for that. It divides each "
            "log-probability by the option’s length in characters, spaces included, and then "
            "takes the highest.",
        ),
        _stage(
            e,
            "acc_bytes",
            "Normalize by bytes instead",
            "The variant acc_bytes divides by the option’s length in UTF-8 bytes. It can differ "
            "from acc_norm only if a character takes several bytes, as é and 猫 do.",
        ),
        Stage(
            "Compare with the random baseline",
            "A benchmark’s accuracy is the mean of these 1s and 0s over all its questions. The "
            "random baseline is the accuracy that a model would get by choosing at random.",
            [e["chance"]],
            key="chance",
        ),
    ]
    return Story(_summary(e), stages, list(_notes(e.detail)))


MOST_DRAWN = 5
_PLACES = {"acc": 2, "acc_norm": 4}
_AXES = {"acc": "Log-probability", "acc_norm": "Log-probability per character"}


def _worth_drawing(marked: Marked) -> list[int]:
    """Return the indexes of the options to draw, at most MOST_DRAWN of them.

    The picked options are kept first, then the right ones, and then the likeliest.
    """
    scores = marked.races["acc"].scores
    likeliest = sorted(range(len(scores)), key=lambda index: -float(scores[index]))
    picked = [race.picked for race in marked.races.values()]
    return sorted(list(dict.fromkeys([*picked, *marked.gold, *likeliest]))[:MOST_DRAWN])


def _chart(marked: Marked, metric: str) -> Chart:
    race, drawn = marked.races[metric], _worth_drawing(marked)
    rows = []
    for index in drawn:
        score, is_right = float(race.scores[index]), index in marked.gold
        figure = decimal(score, _PLACES[metric])
        rows.append(
            {
                "name": f"{'✓ ' * is_right}{LETTERS[index]}. {shown(marked.options[index], 80)}",
                "characters": len(marked.options[index]),
                "score": score if math.isfinite(score) else None,
                "label": f"highest: {figure}" if index == race.picked else figure,
                "is_right": is_right,
                "is_predicted": index == race.picked,
            }
        )
    some = f" ({len(drawn)} of {len(marked.options)})" if marked.options[len(drawn) :] else ""
    description = f"{_AXES[metric]} of each option. The highest is {LETTERS[race.picked]}."
    table = _table(marked, metric)
    return Chart(
        "benchmarks.options", {"options": rows}, description, table, (_AXES[metric] + some,)
    )


def outline(e: Explanation[Marked]) -> Outline:
    races = e.detail.races
    names = {"acc": "Accuracy (acc)", "acc_norm": "Normalized (acc_norm)"}
    # acc_bytes is shown only where it picks a different option from acc_norm.
    if races["acc_bytes"].picked != races["acc_norm"].picked:
        names["acc_bytes"] = "Per byte (acc_bytes)"

    def tile(metric: str) -> Tile:
        outcome = "right" if e[metric].value else "wrong"
        detail = f"predicts {LETTERS[races[metric].picked]}, which is {outcome}"
        return VerdictTile(e[metric], name=names[metric], detail=detail)

    tiles = [*map(tile, names), Tile(e["chance"])]
    plain, normalized, *others = (e.stage(key) for key in (*names, "chance"))
    normalized = replace(normalized, evidence=[*normalized.evidence, _chart(e.detail, "acc_norm")])
    return Outline(tiles, [plain, normalized, *others], [_chart(e.detail, "acc")])
