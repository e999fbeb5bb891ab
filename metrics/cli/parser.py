"""The argument parser of a metric's command, whose flags are built from its records."""

import argparse
from collections.abc import Collection, Sequence
from typing import NoReturn

from ..checks import InputError
from ..core.explanation import spell
from ..core.metric import AnyMetric
from ..core.settings import Choice, Setting, Several, Switch, Typed
from ..core.source import Input
from ..render import FORMATS, IMAGE_FORMATS
from .running import chosen_by, flag


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(" ".join(message.split()))

    def print_help(self, file: object = None) -> None:
        # argparse would hide a failure to write, such as a full disk.
        print(self.format_help(), end="", flush=True)


def add_input(command: Parser, given: Input, is_always_taken: bool) -> None:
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


def add_setting(command: Parser, setting: Setting, options: Collection[str]) -> None:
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


def add_output(command: Parser) -> None:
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
        add_input(command, given, len(takers) == len(metrics))
    for name, setting in settings.items():
        add_setting(command, setting, options.get(name, ()))


def parser_of(command: str, metrics: Sequence[AnyMetric]) -> Parser:
    """Return the parser of the command that these metrics share."""
    parser = Parser(
        prog=f"metric-explainer {command}",
        description=metrics[0].summary,
        # An omitted flag is not passed on, so that the function's own default applies.
        argument_default=argparse.SUPPRESS,
    )
    add_output(parser)
    _add_flags(parser, metrics)
    return parser
