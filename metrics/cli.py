"""The metric-explainer command: opens the dashboard, or prints the steps of one metric."""

import io
import os
import runpy
import sys
from collections.abc import Sequence
from pathlib import Path

from .checks import InputError
from .commands import parser
from .diagnosis.report import report
from .diagnosis.why import why
from .render import FORMATS

APP = Path(__file__).resolve().parents[1] / "app.py"


def open_dashboard(flags: Sequence[str]) -> int:
    sys.argv = ["streamlit", "run", str(APP), *flags]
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
        explain, form, number, result = map(options.pop, ("explain", "format", "why", "result"))
        e = explain(**options)
        output = (
            FORMATS[form].render(e)
            if number is None
            else report(why(number, e, result=result), e, form)
        )
        print(output, flush=True)
    except InputError as error:
        print(f"metric-explainer: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; Python must not flush again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


if __name__ == "__main__":
    sys.exit(main())
