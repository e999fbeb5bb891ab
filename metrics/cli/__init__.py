"""The metric-explainer command: opens the dashboard, or prints the steps of one metric."""

import io
import os
import runpy
import sys
from collections.abc import Sequence

from ..assets import ASSETS
from ..checks import InputError
from .parser import parser


def open_dashboard(flags: Sequence[str]) -> int:
    sys.argv = ["streamlit", "run", str(ASSETS.parent / "app.py"), *flags]
    runpy.run_module("streamlit", run_name="__main__")
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    # Every flag of Streamlit's is spelled --section.option.
    if not arguments or (arguments[0].startswith("--") and "." in arguments[0]):
        return open_dashboard(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        options = vars(parser().parse_args(arguments))
        print(options.pop("handler")(**options), flush=True)
    except InputError as error:
        print(f"metric-explainer: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; Python must not flush again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
