"""The arguments of each command. Flags are named like the Python keywords."""

import argparse
from collections.abc import Callable, Collection, Mapping
from typing import NoReturn

from . import bleu, counts, rouge
from .checks import InputError
from .overlap.bleu import settings as bleu_settings
from .overlap.rouge import settings as rouge_settings
from .render import FORMATS


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(" ".join(message.split()))


def _texts(command: Parser) -> None:
    command.add_argument("-c", "--candidate", required=True, metavar="TEXT")
    command.add_argument(
        "-r",
        "--reference",
        dest="references",
        action="append",
        required=True,
        metavar="TEXT",
        help="repeat it for several references",
    )


def _switches(
    command: Parser, presets: Collection[str], switches: Mapping[str, Collection[str] | None]
) -> None:
    command.add_argument("--preset", choices=presets, help="default: textbook")
    for name, options in switches.items():
        flag = "--" + name.replace("_", "-")
        if options is None:
            command.add_argument(flag, action=argparse.BooleanOptionalAction)
        else:
            command.add_argument(flag, choices=options)


def _bleu_options(command: Parser) -> None:
    command.add_argument("--max-order", metavar="N", help="the longest n-gram; default: 4")
    command.add_argument("--weights", help='one for each order, such as "0.5 0.5"')
    _switches(command, bleu_settings.PRESETS, bleu_settings.SWITCHES)


def parser() -> Parser:
    top = Parser(
        prog="metric-explainer",
        description="Work out an evaluation metric step by step. With no command it opens the "
        "dashboard; Streamlit's flags, such as --server.port 8600, pass through.",
    )
    commands = top.add_subparsers(metavar="COMMAND", required=True)

    def add(name: str, explain: Callable[..., object], summary: str) -> Parser:
        # A flag that is left out stays out, so that the function's own default applies.
        command = commands.add_parser(
            name, help=summary, description=summary, argument_default=argparse.SUPPRESS
        )
        command.set_defaults(explain=explain)
        command.add_argument("--format", choices=FORMATS, default="text")
        return command

    command = add("counts", counts, "accuracy, precision, recall and F1 from four counts")
    for cell in "tp", "fp", "fn", "tn":
        command.add_argument(f"--{cell}", required=True, metavar="N")
    command.add_argument("--beta", help="the weight of recall in F-beta; default: 1")
    command.add_argument("--positive", metavar="NAME", help="what to call the positive class")
    command.add_argument("--negative", metavar="NAME", help="what to call the negative class")

    command = add("bleu", bleu, "BLEU of a candidate against its references")
    _texts(command)
    _bleu_options(command)

    command = add("rouge", rouge, "ROUGE of a candidate against its references")
    _texts(command)
    command.add_argument("--variant", help="1 to 9, L, Lsum, W, S4, SU4, S*, …; default: 1")
    command.add_argument("--weight", metavar="W", help="the exponent of ROUGE-W; default: 1.2")
    _switches(command, rouge_settings.PRESETS, rouge_settings.SWITCHES)
    return top
