"""The argument parser, whose commands and flags are built from the metrics' records."""

import argparse
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, NoReturn

from .. import practice
from ..checks import InputError
from ..choosing import fits_of
from ..core.explanation import spell
from ..core.metric import AnyMetric
from ..core.settings import Choice, Setting, Several, Switch, Typed
from ..core.source import Input
from ..reading.recognition import File, RawInput
from ..registry import RECORDS
from ..render import FORMATS, IMAGE_FORMATS
from .progress import progress_line
from .running import chosen_by, command_of, flag, read_bytes, score, score_fitting, sheet
from .serving import serve


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(" ".join(message.split()))

    def print_help(self, file: object = None) -> None:
        # argparse would hide a failure to write, such as a full disk.
        print(self.format_help(), end="", flush=True)


def _add_input(command: Parser, given: Input, is_always_taken: bool) -> None:
    """Add the flag or positional argument for one input.

    The parser can require an input only if every metric of the command takes it.
    """
    flags = given.flags or [flag(given.name)]
    if given.is_positional:
        command.add_argument(
            given.name,
            nargs=None if is_always_taken and not given.is_optional else "?",
            metavar=given.name.upper(),
            help=f"{given.help}; - for stdin",
        )
    elif given.kind == "switch":
        command.add_argument(*flags, action=argparse.BooleanOptionalAction, help=given.help)
    else:
        command.add_argument(
            *flags,
            dest=given.name,
            action="append" if given.repeated else "store",
            required=given.required and is_always_taken,
            metavar=given.kind.upper(),
            help=given.help,
        )


def _add_setting(command: Parser, setting: Setting, options: Collection[str]) -> None:
    """Add the flag for one setting, without checking its value.

    The metric's function does the check, so that a command and a page refuse the same values.
    """
    says = [setting.label]
    if isinstance(setting, Typed) and setting.hint:
        says.append(setting.hint)
    if setting.default is not None:
        says.append(f"default: {spell(setting.default)}")
    name, help = flag(setting.name), "; ".join(says).replace("%", "%%")
    if isinstance(setting, Switch):
        command.add_argument(name, action=argparse.BooleanOptionalAction, help=help)
    else:
        command.add_argument(
            name, metavar=f"{{{','.join(options)}}}" if options else None, help=help
        )


def _add_output(command: Parser) -> None:
    command.add_argument("--format", choices=[*FORMATS, *IMAGE_FORMATS], help="default: text")
    command.add_argument(
        "--figure",
        metavar="N",
        help="with svg or png: which figure, by number or by a word of its title",
    )
    command.add_argument("--why", metavar="NUMBER", help="explain a number that you got")
    command.add_argument("--result", metavar="KEY", help="which result that is, such as f1")
    command.add_argument(
        "--thorough", action="store_true", help="with --why: try everything, however long it takes"
    )


def _add_flags(command: Parser, metrics: Sequence[AnyMetric]) -> None:
    """Add the flags of all metrics that share a command. Flags of the same name are added once."""
    inputs: dict[str, Input] = {}
    settings: dict[str, Setting] = {}
    options: dict[str, dict[str, None]] = {}
    for metric in metrics:
        for given in metric.source.inputs:
            inputs.setdefault(given.name, given)
        name, value = chosen_by(metric)
        picker = [Choice(name, f"Instead of {metrics[0].title}", {value: ""})] if value else []
        for setting in [*picker, *metric.settings]:
            settings.setdefault(setting.name, setting)
            if isinstance(setting, Choice | Several):
                options.setdefault(setting.name, {}).update(dict.fromkeys(setting.options))
    for given in inputs.values():
        takers = [m for m in metrics if any(x.name == given.name for x in m.source.inputs)]
        _add_input(command, given, len(takers) == len(metrics))
    for name, setting in settings.items():
        _add_setting(command, setting, options.get(name, ()))


def _explain(
    files: Sequence[str], flags: Sequence[str], metric: str | None = None, **output: str
) -> str | bytes:
    """Run the command `explain`, whose other flags are known only once its files have been read."""
    if len(files) > 2:
        raise InputError("explain takes one file or two.")
    contents = [File(read_bytes(file)) for file in files]
    with progress_line("Reading"):
        fits = fits_of(RawInput(contents))
    own = Parser(argument_default=argparse.SUPPRESS, conflict_handler="resolve")
    for fit in reversed(fits):
        for given in fit.metric.source.inputs:
            if given.kind in ("text", "switch") and given not in fit.filled:
                _add_input(own, given._replace(flags=()), is_always_taken=False)
        for setting in fit.metric.settings:
            _add_setting(own, setting, ())
    return score_fitting(fits, metric, **output, **vars(own.parse_args(flags)))


def options_in(arguments: Sequence[str]) -> dict[str, Any]:
    """Return a command's options, with the function that takes them as `handler`."""
    top = parser(arguments[0])
    if arguments[0] != "explain":
        return vars(top.parse_args(arguments))
    known, flags = top.parse_known_args(arguments)
    return {**vars(known), "flags": flags}


def parser(chosen: str) -> Parser:
    """Return the parser. Of the metrics' commands, only the `chosen` one gets its flags."""
    top = Parser(
        prog="metric-explainer",
        description="Work out an evaluation metric step by step. With no command it opens the "
        "dashboard; Streamlit's flags, such as --server.port 8600, pass through.",
    )
    commands = top.add_subparsers(metavar="COMMAND", required=True)

    def add(name: str, run: Callable[..., str | bytes], summary: str) -> Parser:
        # An omitted flag is not passed on, so that the function's own default applies.
        command = commands.add_parser(
            name, help=summary, description=summary, argument_default=argparse.SUPPRESS
        )
        command.set_defaults(handler=run)
        return command

    command = add(
        "explain", _explain, "work out what a file holds, and score it with a metric that fits"
    )
    command.allow_abbrev = False
    command.epilog = "The flags of the metric that is chosen, such as --positive, pass through."
    command.add_argument("files", nargs="+", metavar="FILE", help="one file or two; - for stdin")
    command.add_argument("--metric", metavar="NAME", help="which of the metrics that fit is meant")
    _add_output(command)

    for name in dict.fromkeys(map(command_of, RECORDS.values())):
        metrics = [metric for metric in RECORDS.values() if command_of(metric) == name]
        command = add(name, partial(score, metrics), metrics[0].summary)
        if name == chosen:
            _add_output(command)
            _add_flags(command, metrics)

    command = add("practice", sheet, "a sheet of numbered exercises, or its answer key")
    command.add_argument("--format", choices=FORMATS, default="text")
    command.add_argument("topic", choices=practice.TOPICS)
    command.add_argument("--first", metavar="N", help="the first exercise's number; default: 1")
    command.add_argument("--count", metavar="N", help="default: 5")
    command.add_argument("--level", metavar="N", help="2 for harder exercises; default: 1")
    command.add_argument("--key", action="store_true", help="print the answers and their working")

    summary = "serve a large class: a dashboard process for each core, behind nginx"
    command = commands.add_parser(
        "serve", help=summary, description=summary, argument_default=argparse.SUPPRESS
    )
    command.set_defaults(handler=serve)
    command.add_argument("--address", help="0.0.0.0 lets other machines in; default: 127.0.0.1")
    command.add_argument("--port", metavar="N", help="default: 8501")
    command.add_argument("--replicas", metavar="N", help="default: the number of cores")
    return top
