"""The handlers of the commands, which pick a metric, read the files and return the output."""

import inspect
import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from .. import checks, limits, practice
from ..checks import InputError, quoted
from ..core.explanation import spell
from ..core.metric import AnyMetric
from ..diagnosis.report import report
from ..diagnosis.why import why as diagnose
from ..reading.decoding import check_size
from ..render import FORMATS


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def as_flag(name: str, value: object) -> str:
    """Return the flag that sets this keyword, as it is typed in a shell."""
    if isinstance(value, bool):
        return flag(name if value else f"no_{name}")
    typed = shlex.quote(" ".join(spell(value).splitlines()))
    return f"{flag(name)}{'=' if typed.startswith('-') else ' '}{typed}"


def command_of(metric: AnyMetric) -> str:
    return metric.command.partition(" ")[0] or metric.name.replace("_", "-")


def chosen_by(metric: AnyMetric) -> tuple[str, str]:
    """Return the option that selects this metric in a shared command, and its value or ""."""
    name, _, value = metric.command.partition(" --")[2].partition(" ")
    return name, value


def _chosen(metrics: Sequence[AnyMetric], options: dict[str, Any]) -> AnyMetric:
    """Return the metric that the options select, which is the first one by default.

    An option whose value selects the metric is removed from `options`.
    """
    for metric in metrics[1:]:
        name, value = chosen_by(metric)
        if name in options and value:
            by_value = {chosen_by(other)[1]: other for other in metrics[1:]}
            return by_value[checks.option(options.pop(name), flag(name), by_value)]
        if name in options:
            return metric
    return metrics[0]


def _read_bytes(file: str) -> bytes:
    try:
        if file == "-":
            data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        else:
            with Path(file).open("rb") as stream:
                data = stream.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {quoted(file, 200)}: {error.strerror}.") from None
    check_size(len(data))
    return data


@contextmanager
def _progress_line(task: str) -> Iterator[Callable[[float], None]]:
    """Yield a function that shows progress as a percentage on stderr, if that is a terminal."""

    def write(text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{text:<60}\r", end="", file=sys.stderr, flush=True)

    try:
        yield lambda share: write(f"{task}: {share:.0%}")
    finally:
        write("")


def score(
    metrics: Sequence[AnyMetric],
    format: str,
    why: str | None = None,
    result: str | None = None,
    thorough: bool = False,
    **options: Any,
) -> str:
    metric = _chosen(metrics, options)
    inputs = {}
    for given in metric.source.inputs:
        if given.name in options:
            value = options.pop(given.name)
            if given.kind == "file":
                value = list(map(_read_bytes, value)) if given.repeated else _read_bytes(value)
            elif given.kind == "path":
                # A pipe can be read only once, so it cannot be left for the metric to stream.
                value = Path(value) if Path(value).is_file() else _read_bytes(value)
            inputs[given.name] = value
        elif given.required or (given.is_positional and not given.is_optional):
            name = given.name.upper() if given.is_positional else flag(given.name)
            raise InputError(f"the following arguments are required: {name}")
    if stray := options.keys() - {setting.name for setting in metric.settings}:
        files = {x.name for other in metrics for x in other.source.inputs if x.is_positional}
        name = min(stray).upper() if min(stray) in files else flag(min(stray))
        raise InputError(f"{name} does not go with {metric.command or metric.title}.")

    arguments, notes = metric.source.read(**inputs)
    options |= {name: arguments[name] for name in metric.source.fixes if name in arguments}
    with _progress_line("Scoring") as progress:
        if "progress" in inspect.signature(metric.score).parameters:
            options["progress"] = progress
        e = metric.score(**{**arguments, **options}).read_as(notes)
    if why is None:
        return FORMATS[format].render(e)
    with _progress_line("Trying other conventions") as progress:
        diagnosis = diagnose(why, e, result=result, thorough=thorough, progress=progress)
    if diagnosis.untried:
        diagnosis = replace(diagnosis, notes=[*diagnosis.notes, "Add --thorough to try the rest."])
    return report(diagnosis, e, format)


def sheet(
    format: str, topic: str, first: str = "1", count: str = "5", key: bool = False, level: str = "1"
) -> str:
    return FORMATS[format].render(practice.sheet(topic, first, count, key, level=level))
