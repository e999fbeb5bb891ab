"""Reading a typed number or a pasted printout, to find which number and results are meant."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from .. import checks
from ..checks import InputError, quoted
from ..core.explanation import Explanation
from ..core.metric import AnyMetric
from ..core.printout import LONGEST_SEARCHED, Clues, Printout
from ..core.terms import Step
from ..core.values import joined
from ..registry import record_of
from .reported import Reported, read_number

# Enough for a table with a row for each of a thousand classes.
LONGEST_PRINTOUT = 100_000


@dataclass(frozen=True, eq=False)
class Inquiry:
    """The question of whether `number` is one of the results `keys` of the explanation `e`.

    The results in `spare` are not usually meant, but may be.
    """

    e: Explanation[object]
    number: Reported
    keys: Sequence[str]
    spare: Sequence[str] = ()
    clues: Clues = field(default_factory=lambda: Clues({}))
    # The other numbers that were printed with it.
    beside: Mapping[str, Reported] = field(default_factory=dict)
    # If `e` is part of the explanation that was asked about, this maps each key to its key there.
    names: Mapping[str, str] = field(default_factory=dict)

    @property
    def metric(self) -> AnyMetric:
        return record_of(self.e)

    def name(self, key: str) -> str:
        return self.names.get(key, key)

    def checked(self, other: Explanation[object], results: Mapping[str, Step]) -> list[bool]:
        """Return, for each clue that can be checked, whether these results agree with it."""
        found = [
            any(number.fits(results[key].value, scale) for scale in (1, 100))
            for key, number in self.beside.items()
            if key in results and results[key].defined
        ]
        return [*found, *self.clues.checks(other)]


def is_ours(number: Reported, e: Explanation[object], key: str) -> bool:
    scales = (1, 100) if e.out_of_100 and not number.scaled else (1,)
    return any(number.fits(e[key].value, scale) for scale in scales)


def _printed(written: str, printout: Printout) -> Reported:
    """Read one number of a printout.

    If the printout has a number in full, such as 0.5263157894736842, then a 0.5 in it is taken to
    be unrounded too.
    """
    is_in_full = re.search(r"\.\d{10}", printout.text) and re.fullmatch(r"\d+\.\d+%?", written)
    bare = written.removesuffix("%")
    number = read_number(written.replace(bare, bare.ljust(8, "0")) if is_in_full else written)
    return replace(number, typed=written if written in printout.text else bare)


def _by_name(e: Explanation[object], result: str | None, printout: Printout) -> dict[str, str]:
    """Return the number that the printout gives for each result that it names.

    A result is recognised by its key, its title or a library's name for it. The chosen `result` is
    also recognised by the last part of its key, such as f1 for macro_f1.
    """
    metric, found = record_of(e), {}
    for key in [*metric.usual_results(e), *e.results]:
        names = [key, e[key].title, *metric.diagnostics.also_called.get(key, ())]
        if key == result:
            names.append(key.rpartition("_")[2])
        if numbers := printout.named(names):
            found[key] = next(iter(numbers.values()))
    return found


def _about(e: Explanation[object], result: str | None, printout: Printout) -> Inquiry | None:
    """Return an inquiry about a result of `e` that the printout names, or None if it names none."""
    metric = record_of(e)
    usual = metric.usual_results(e)
    clues = metric.diagnostics.clues(e, printout) or Clues(_by_name(e, result, printout))
    numbers = {key: _printed(written, printout) for key, written in clues.results.items()}
    offered = [key for key in numbers if key in ([result] if result else e.results)]
    if not offered:
        return None
    main = [key for key in offered if key in usual] or offered
    if clues.is_a_report:
        main = list(dict.fromkeys([*main, *offered]))
    key = next((key for key in main if not is_ours(numbers[key], e, key)), main[0])
    return Inquiry(e, numbers.pop(key), [key], (), clues, numbers)


def _plain_number(text: str) -> Reported | None:
    """Return the number if the text is just one number, perhaps after a name, and else None."""
    if len(text) <= LONGEST_SEARCHED and re.fullmatch(r"[^=:(\[{]*[=:]?[^=:(\[{]*", text):
        with suppress(InputError):
            return read_number(text)
    return None


def _only_number(printout: Printout) -> Reported:
    try:
        return read_number(printout.text)
    except InputError:
        if only := printout.only_number:
            return read_number(only)
        names = [quoted(name) for name in printout.numbers if name]
        if not re.search(r"[(\[{]", printout.text) or not printout.numbers:
            raise
    under = f", under {joined(names)}" if names else ""
    raise InputError(
        f"That holds several numbers{under}, and none is named as the score asked about. "
        "Type the one that you mean."
    )


def _parts(
    e: Explanation[object], result: str | None
) -> Iterator[tuple[Explanation[object], str | None, dict[str, str]]]:
    """Yield each explanation that the results come from.

    With it come the key of the result that is meant there, and a map from that key to its key in
    `e`.
    """
    metric = record_of(e)
    if not metric.diagnostics.origin:
        yield e, result, {}
        return
    for name in [result] if result else metric.usual_results(e):
        origin, key = metric.diagnostics.origin(e, name)
        yield origin, key, {key: name}


def inquiries(typed: object, e: Explanation[object], result: str | None) -> list[Inquiry]:
    """Return the inquiries for a typed text: one, or one for each metric that `e` is made of."""
    if result is not None:
        checks.option(result, "result", e.results)
    text = str(typed).strip()[:LONGEST_PRINTOUT]
    parts, plain = list(_parts(e, result)), _plain_number(text)
    # In "F1 = 48,89" only the name is read as a printout, because a printout's comma would split
    # the number in two.
    printout = Printout(re.sub(r"([=:]).*", r"\g<1>0", text) if plain else text)
    named = [
        replace(inquiry, number=plain or inquiry.number, names=names)
        for part, key, names in parts
        if (inquiry := _about(part, key, printout))
    ]
    if named:
        return [inquiry for inquiry in named if inquiry.number == named[0].number]
    number, asked = plain or _only_number(printout), []
    for part, key, names in parts:
        keys = [key] if key else record_of(part).usual_results(part)
        spare = [] if key else [other for other in part.results if other not in keys]
        asked.append(Inquiry(part, number, keys, spare, names=names))
    return asked
