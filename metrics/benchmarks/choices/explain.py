"""The explanation of one question: every step in words, and the shorter outline for a page."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...core.evidence import Cell, Picture, Table, TableRow
from ...core.explanation import Explanation, Outline, Stage, Story
from ...core.outline import Tile
from ...core.values import decimal, percent
from ..verdict_tile import VerdictTile
from .formula import LENGTHS, LETTERS, UNITS, Marked, OptionScores, letters_of, shown

WAYS = {"acc": "As they stand", "acc_norm": "Per character", "acc_bytes": "Per byte"}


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
        rows.append([*row, Cell(f"picked: {score}", "chosen") if index == race.picked else score])
    divided = [f"{UNITS[metric].title()}s", WAYS[metric]] if length else []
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
        return f"With or without dividing by length, the model picks {outcome('acc')}."
    return (
        f"The likeliest option is {outcome('acc')}. "
        f"Divided by length, the winner is {outcome('acc_norm')}."
    )


def _notes(marked: Marked) -> Iterator[str]:
    ties: dict[str, list[str]] = {}
    for metric, race in marked.races.items():
        if len(race.tied) > 1:
            ties.setdefault(letters_of(race.tied, "and"), []).append(metric)
        elif metric != "acc_bytes":
            second, best = sorted(map(float, race.scores))[-2:]
            if math.isclose(best, second, rel_tol=1e-12):
                yield f"For {metric}, only the computer’s rounding parts the two best options."
    for letters, metrics in ties.items():
        yield f"{letters} tie ({', '.join(metrics)}). The first of them is picked."
    if empty := [index for index, option in enumerate(marked.options) if not option]:
        yield f"An empty option ({letters_of(empty, 'and')}) comes last once divided by length."
    if all(option.startswith(" ") for option in marked.options):
        yield (
            "Every option starts with a space, which is counted here. The harness logs the space "
            "after the question with each option, but does not count it."
        )


def make_story(e: Explanation[Marked]) -> Story:
    stages = [
        _stage(
            e,
            "acc",
            "Pick the likeliest option",
            "The model writes nothing. It is asked how likely each option is to follow the "
            "question, as a log-probability: 0 is certain, and lower is less likely. The highest "
            "is its pick, and accuracy (acc) is 1 if that is right.",
        ),
        _stage(
            e,
            "acc_norm",
            "Divide by length, and pick again",
            "Every further word lowers a log-probability, so long options start behind. "
            "Length-normalised accuracy (acc_norm) divides each by its number of characters.",
        ),
        _stage(
            e,
            "acc_bytes",
            "Or divide by bytes",
            "acc_bytes counts the bytes that store the option (UTF-8). It can differ from acc_norm "
            "only where a character takes several, as é and 猫 do.",
        ),
        Stage(
            "Compare with guessing",
            "A benchmark’s score is the mean of these 1s and 0s. On questions like this one, "
            f"picking blindly would get {percent(e['chance'].value)}.",
            [e["chance"]],
            key="chance",
        ),
    ]
    return Story(_summary(e), stages, list(_notes(e.detail)))


MOST_BARS = 5
_PLACES = {"acc": 2, "acc_norm": 4}


class Bar(NamedTuple):
    figure: str
    length: float
    is_picked: bool


class DrawnOption(NamedTuple):
    letter: str
    text: str
    characters: int
    is_right: bool
    bars: Sequence[Bar]


def _bar(race: OptionScores, index: int, places: int) -> Bar:
    lowest = min(filter(math.isfinite, map(float, race.scores)), default=0)
    score = float(race.scores[index])
    length = min(score / (lowest or -1), 1)
    return Bar(decimal(score, places), round(abs(length), 4), index == race.picked)


def _worth_drawing(marked: Marked) -> list[int]:
    """Return the indexes of the options to draw, at most MOST_BARS of them.

    The picked options are kept first, then the right ones, and then the likeliest.
    """
    scores = marked.races["acc"].scores
    likeliest = sorted(range(len(scores)), key=lambda index: -float(scores[index]))
    picked = [race.picked for race in marked.races.values()]
    return sorted(list(dict.fromkeys([*picked, *marked.gold, *likeliest]))[:MOST_BARS])


def _bars(marked: Marked) -> Picture:
    options = [
        DrawnOption(
            LETTERS[index],
            shown(marked.options[index]),
            len(marked.options[index]),
            index in marked.gold,
            [_bar(marked.races[metric], index, places) for metric, places in _PLACES.items()],
        )
        for index in _worth_drawing(marked)
    ]
    rows = [[f"{x.letter}. {x.text}", *(bar.figure for bar in x.bars)] for x in options]
    table = Table(["Option", *(WAYS[metric] for metric in _PLACES)], rows)
    return Picture("choices.bars", (options, len(marked.options)), table)


def outline(e: Explanation[Marked]) -> Outline:
    races = e.detail.races
    means = {"acc": "By log-probability", "acc_norm": "Per character"}
    # acc_bytes is shown only where it picks a different option from acc_norm.
    if races["acc_bytes"].picked != races["acc_norm"].picked:
        means["acc_bytes"] = "Per byte"

    def tile(metric: str) -> Tile:
        outcome = "right" if e[metric].value else "wrong"
        detail = f"picks {LETTERS[races[metric].picked]}: {outcome}"
        return VerdictTile(e[metric], means[metric], detail=detail)

    tiles = [*map(tile, means), Tile(e["chance"], "A blind guess gets")]
    return Outline(tiles, [e.stage(key) for key in (*means, "chance")], [_bars(e.detail)])
