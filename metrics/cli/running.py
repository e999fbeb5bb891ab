"""Running a metric's command: picking the metric, reading the files and writing the output."""

import shlex
import sys
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from .. import checks
from ..checks import InputError
from ..core.explanation import Explanation, spell
from ..core.metric import AnyMetric
from ..reading.decoding import file_bytes
from ..registry import RECORDS
from ..render import FORMATS, IMAGE_FORMATS, figure_of
from .progress import progress_line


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


def metrics_of(command: str) -> list[AnyMetric]:
    """Return the metrics of a command. Only those whose names have its words are loaded."""
    words = set(command.split("-"))
    named = (RECORDS[name] for name in RECORDS if words.issubset(name.split("_")))
    return [metric for metric in named if command_of(metric) == command]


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


def read_bytes(file: str) -> bytes:
    return file_bytes(None if file == "-" else Path(file))


@dataclass(frozen=True)
class Output:
    """The flags that say what a command prints, and how."""

    format: str = "text"
    figure: str | None = None
    why: str | None = None
    result: str | None = None
    thorough: bool = False

    @classmethod
    def taken_from(cls, options: dict[str, Any]) -> "Output":
        """Remove these flags from the options, and check that they go together."""
        output = cls(**{x.name: options.pop(x.name) for x in fields(cls) if x.name in options})
        if output.format not in IMAGE_FORMATS and output.figure:
            raise InputError("--figure goes with --format svg or --format png.")
        if output.format in IMAGE_FORMATS and output.why:
            raise InputError(f"--why gives words, so it does not go with --format {output.format}.")
        if output.format == "png" and sys.stdout.isatty():
            raise InputError("A PNG cannot be shown in a terminal. Save it with > figure.png.")
        return output

    def of(self, e: Explanation[object]) -> str | bytes:
        if self.format in IMAGE_FORMATS:
            with progress_line("Drawing"):
                return IMAGE_FORMATS[self.format].render(figure_of(e, self.figure or 1))
        if self.why is None:
            with progress_line("Writing the steps"):
                return FORMATS[self.format].render(e)
        from ..diagnosis.report import report
        from ..diagnosis.why import why

        with progress_line("Trying other conventions") as progress:
            found = why(self.why, e, result=self.result, thorough=self.thorough, progress=progress)
        if found.untried:
            found = replace(found, notes=[*found.notes, "Add --thorough to try the rest."])
        return report(found, e, self.format)


def score(metrics: Sequence[AnyMetric], **options: Any) -> str | bytes:
    output, metric = Output.taken_from(options), _chosen(metrics, options)
    inputs = {}
    for given in metric.source.inputs:
        if given.name in options:
            value = options.pop(given.name)
            if given.kind == "file":
                value = list(map(read_bytes, value)) if given.repeated else read_bytes(value)
            elif given.kind == "path":
                # A pipe can be read only once, so it cannot be left for the metric to stream.
                value = Path(value) if Path(value).is_file() else read_bytes(value)
            inputs[given.name] = value
        elif given.required or (given.is_positional and not given.is_optional):
            name = given.name.upper() if given.is_positional else flag(given.name)
            raise InputError(f"the following arguments are required: {name}")
    if stray := options.keys() - {setting.name for setting in metric.settings}:
        files = {x.name for other in metrics for x in other.source.inputs if x.is_positional}
        name = min(stray).upper() if min(stray) in files else flag(min(stray))
        raise InputError(f"{name} does not go with {metric.command or metric.title}.")

    with progress_line("Reading and scoring") as progress:
        e = metric.read_and_score(inputs, options, progress)
    return output.of(e)
