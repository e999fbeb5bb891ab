"""The arguments of each command. Flags are named like the Python keywords."""

import argparse
from collections.abc import Callable, Collection, Mapping
from typing import NoReturn

from . import bleu, counts, files, practice, rouge
from .checks import InputError
from .classification.aspects.overall import METHODS
from .classification.aspects.verdicts import RULES
from .language import ngram
from .language.given import BASES
from .language.neural.hub import PUBLISHED
from .overlap.bleu import settings as bleu_settings
from .overlap.rouge import settings as rouge_settings
from .reading.columns import Role
from .reading.predictions import LABEL_ROLES, SCORE_ROLES
from .reading.reviews import REVIEW_ROLES
from .reading.segments import SEGMENT_ROLES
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


def _table(command: Parser, roles: Collection[Role], merge: bool = False) -> None:
    command.add_argument(
        "file", metavar="FILE", help="CSV, TSV, xlsx, JSON or JSON Lines; - for stdin"
    )
    for role in roles:
        command.add_argument(
            f"--{role.keyword}", metavar="COLUMN", help=f"holds the {role.meaning}"
        )
    command.add_argument(
        "--header", action=argparse.BooleanOptionalAction, help="default: work it out"
    )
    if merge:
        command.add_argument(
            "--no-merge", dest="merge", action="store_false", help="keep Spam and spam apart"
        )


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

    def add(name: str, explain: Callable[..., object], summary: str, scores: bool = True) -> Parser:
        # A flag that is left out stays out, so that the function's own default applies.
        command = commands.add_parser(
            name, help=summary, description=summary, argument_default=argparse.SUPPRESS
        )
        command.set_defaults(explain=explain, why=None, result=None)
        command.add_argument("--format", choices=FORMATS, default="text")
        if scores:
            command.add_argument("--why", metavar="NUMBER", help="explain a number that you got")
            command.add_argument("--result", metavar="KEY", help="which result that is, such as f1")
        return command

    command = add("counts", counts, "accuracy, precision, recall and F1 from four counts")
    for cell in "tp", "fp", "fn", "tn":
        command.add_argument(f"--{cell}", required=True, metavar="N")
    command.add_argument("--beta", help="the weight of recall in F-beta; default: 1")
    command.add_argument("--positive", metavar="NAME", help="what to call the positive class")
    command.add_argument("--negative", metavar="NAME", help="what to call the negative class")

    command = add("classes", files.classes_of_file, "macro, weighted and micro averages")
    _table(command, LABEL_ROLES, merge=True)
    command.add_argument("--zero-division", choices=("0", "1"), help="default: stay undefined")
    command.add_argument(
        "--matrix",
        action=argparse.BooleanOptionalAction,
        help="FILE is a confusion matrix; default: work it out",
    )
    command.add_argument("--transpose", action="store_true", help="swap the matrix's sides")

    command = add("thresholds", files.thresholds_of_file, "counts at a threshold, AP and ROC AUC")
    _table(command, SCORE_ROLES, merge=True)
    command.add_argument("--at", help="default: 0.5, or 0 if the scores lie on both sides of 0")
    command.add_argument("--positive", metavar="LABEL", help="default: 1, true or yes")

    command = add("aspects", files.aspects_of_file, "None labels, aspects and the overall score")
    _table(command, REVIEW_ROLES)
    command.add_argument(
        "--no-group", dest="group", action="store_false", help="keep rows with the same text apart"
    )
    command.add_argument(
        "--no-sentiments",
        dest="sentiments",
        action="store_false",
        help="take a label such as A+ whole",
    )
    command.add_argument("--wrong-label", choices=RULES, help="default: fp")
    command.add_argument("--method", choices=METHODS, help="how to standardize; default: mean")
    command.add_argument("--weight", help="of sentiment; default: 2/3")
    for name in "aspect", "sentiment":
        command.add_argument(f"--{name}-references", metavar="SCORES", help='such as "0.7 0.8 0.9"')

    command = add("bleu", bleu, "BLEU of a candidate against its references")
    _texts(command)
    _bleu_options(command)

    command = add("rouge", rouge, "ROUGE of a candidate against its references")
    _texts(command)
    command.add_argument("--variant", help="1 to 9, L, Lsum, W, S4, SU4, S*, …; default: 1")
    command.add_argument("--weight", metavar="W", help="the exponent of ROUGE-W; default: 1.2")
    _switches(command, rouge_settings.PRESETS, rouge_settings.SWITCHES)

    command = add("corpus", files.corpus_of_file, "corpus BLEU and mean ROUGE of a test set")
    _table(command, SEGMENT_ROLES)
    command.add_argument(
        "-r",
        "--reference-file",
        dest="reference_files",
        action="append",
        metavar="FILE",
        help="line-aligned references; FILE then holds one candidate on each line",
    )
    command.add_argument("--rouge-preset", choices=rouge_settings.PRESETS, help="default: textbook")
    _bleu_options(command)

    command = add(
        "perplexity", files.perplexity_of_file, "perplexity from probabilities or a model"
    )
    command.add_argument("file", metavar="FILE", help="probabilities or, with a model, the text")
    command.add_argument("--base", choices=BASES, help="of the logarithms; default: e")
    command.add_argument("--train", metavar="FILE", help="count an n-gram model on these lines")
    command.add_argument("--order", help="1 to 3; default: 2")
    command.add_argument("--k", help="added to each count; default: 0")
    command.add_argument("--preset", choices=ngram.PRESETS, help="default: textbook")
    sizes = ", ".join(f"{name} ({model.megabytes} MB)" for name, model in PUBLISHED.items())
    command.add_argument("--model", help=f"run a real model, downloaded if need be: {sizes}")
    command.add_argument("--start-token", action=argparse.BooleanOptionalAction)

    command = add(
        "practice", practice.sheet, "a sheet of numbered exercises, or its answer key", scores=False
    )
    command.add_argument("topic", choices=practice.TOPICS)
    command.add_argument("--first", metavar="N", help="the first exercise's number; default: 1")
    command.add_argument("--count", metavar="N", help="default: 5")
    command.add_argument("--key", action="store_true", help="print the answers and their working")
    return top
