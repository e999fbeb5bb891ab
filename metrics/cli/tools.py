"""The commands that belong to no one metric (explain, practice and serve), and the overall help."""

import argparse
from collections.abc import Callable, Sequence
from functools import partial

from .. import practice
from ..checks import InputError
from ..choosing import explain_fitting, fits_of
from ..reading.recognition import File, RawInput
from ..registry import RECORDS
from ..render import FORMATS
from .parser import Parser, add_input, add_output, add_setting
from .progress import progress_line
from .running import Output, command_of, metrics_of, read_bytes, score
from .serving import serve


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
                add_input(own, given._replace(flags=()), is_always_taken=False)
        for setting in fit.metric.settings:
            add_setting(own, setting, ())
    options = {**output, **vars(own.parse_args(flags))}
    printed = Output.taken_from(options)
    with progress_line("Scoring") as progress:
        e = explain_fitting(fits, metric, progress, **options)
    return printed.of(e)


def _sheet(
    format: str, topic: str, first: str = "1", count: str = "5", key: bool = False, level: str = "1"
) -> str:
    with progress_line("Writing the exercises"):
        return FORMATS[format].render(practice.sheet(topic, first, count, key, level=level))


def output_of(arguments: Sequence[str]) -> str | bytes:
    """Run one of these commands, and return what it prints."""
    if arguments[0] == "explain":
        known, flags = _parser().parse_known_args(arguments)
        options = {**vars(known), "flags": flags}
    else:
        options = vars(_parser().parse_args(arguments))
    handler: Callable[..., str | bytes] = options.pop("handler")
    return handler(**options)


def _parser() -> Parser:
    """Return the parser. The metrics' commands are in it only so that the help lists them."""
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
    add_output(command)

    for name in dict.fromkeys(map(command_of, RECORDS.values())):
        metrics = metrics_of(name)
        add(name, partial(score, metrics), metrics[0].summary)

    command = add("practice", _sheet, "a sheet of numbered exercises, or its answer key")
    command.add_argument("--format", choices=FORMATS, default="text")
    command.add_argument("topic", choices=practice.TOPICS)
    command.add_argument("--first", metavar="N", help="the first exercise's number; default: 1")
    command.add_argument("--count", metavar="N", help="default: 5")
    command.add_argument("--level", metavar="N", help="2 for harder exercises; default: 1")
    command.add_argument("--key", action="store_true", help="print the answers and their working")

    summary = "serve a large class: a dashboard process for each core, behind nginx"
    command = add("serve", serve, summary)
    command.add_argument("--address", help="0.0.0.0 lets other machines in; default: 127.0.0.1")
    command.add_argument("--port", metavar="N", help="default: 8501")
    command.add_argument("--replicas", metavar="N", help="default: the number of cores")
    return top
