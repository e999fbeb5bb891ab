"""An output with its matches marked. Of a long one, the part around the match that is taken."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...working.evidence import Picture, Table
from ...working.values import plural
from .marking import Marking


class Size(NamedTuple):
    characters: int
    lines: int


# A glance has to fit on the first screen. The whole is cut only to keep the page light.
GLANCE, WHOLE = Size(280, 5), Size(10_000, 500)
_BRACKETS = {"": "{}", "cue": "{}", "passed": "({})", "taken": "[{}]"}


class Run(NamedTuple):
    """`kind` is taken, passed (over), cue (a match's words around its answer) or empty."""

    text: str
    kind: str = ""


class Excerpt(NamedTuple):
    runs: Sequence[Run]
    # What is left out on either side, in words.
    before: str
    after: str
    takes_last: bool


def _window(text: str, at: int, size: Size) -> tuple[int, int]:
    """So much of the text around this place, with whole words at its ends if there are any."""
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
    """Where each run ends, and its kind."""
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
    holding = f", with {plural(matches, 'match', 'matches')}" if matches else ""
    return plural(characters, "character") + holding if characters else ""


def excerpt(marking: Marking, size: Size) -> Excerpt:
    text, taken = marking.searched, marking.taken
    # Where an answer is missing, it was most likely due at the end.
    otherwise = len(text) if marking.rule.pattern else 0
    at = taken.start(taken.lastindex or 0) if taken else otherwise
    start, end = _window(text, at, size)
    runs, position = [], start
    for stop, kind in _spans(marking, start, end):
        if (stop := min(stop, end)) > position:
            runs.append(Run(text[position:stop], kind))
            position = stop
    before = _left_out(start, sum(match.end() <= start for match in marking.matches))
    after = _left_out(len(text) - end, sum(match.start() >= end for match in marking.matches))
    return Excerpt(runs, before, after, marking.rule.takes == "last")


def as_picture(part: Excerpt, macro: str) -> Picture:
    line = "".join(_BRACKETS[run.kind].format(run.text) for run in part.runs)
    line = f"{'… ' if part.before else ''}{line}{' …' if part.after else ''}"
    table = Table(("Text", "Matches"), [("Output", line)], "[taken] (passed over)", "words")
    return Picture(macro, part, table)
