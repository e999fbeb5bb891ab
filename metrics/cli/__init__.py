"""The metric-explainer command, which opens the dashboard or prints the steps of one metric."""

import io
import os
import runpy
import signal
import sys
from collections.abc import Sequence

from ..checks import InputError
from ..questions import Question
from .parser import parser_of
from .running import as_flag, metrics_of, score

# The exit code that a shell reports for a program ended by SIGINT.
INTERRUPTED = 130


def _fail(message: str, code: int) -> int:
    print(f"metric-explainer: {message}", file=sys.stderr)
    return code


def open_dashboard(flags: Sequence[str]) -> None:
    from .serving import APP

    # Streamlit's command would take a KeyboardInterrupt for a failure.
    signal.signal(signal.SIGINT, lambda *_: sys.exit(_fail("Stopped.", INTERRUPTED)))
    sys.argv = ["streamlit", "run", str(APP), *flags]
    runpy.run_module("streamlit", run_name="__main__")


def _output_of(arguments: Sequence[str]) -> str | bytes:
    command, *flags = arguments
    if metrics := metrics_of(command):
        return score(metrics, **vars(parser_of(command, metrics).parse_args(flags)))
    # This import loads every metric, which a metric's own command has no need of.
    from .tools import output_of

    return output_of(arguments)


def _run(arguments: Sequence[str]) -> None:
    # Every flag of Streamlit's is spelled --section.option.
    if not arguments or (arguments[0].startswith("--") and "." in arguments[0]):
        open_dashboard(arguments)
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    output = _output_of(arguments)
    if isinstance(output, bytes):
        sys.stdout.buffer.write(output)
        sys.stdout.buffer.flush()
    else:
        print(output, flush=True)


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        _run(sys.argv[1:] if arguments is None else arguments)
    except Question as question:
        return _fail(question.spelled(as_flag, " "), 2)
    except InputError as error:
        return _fail(str(error), 2)
    except KeyboardInterrupt:
        return _fail("Stopped.", INTERRUPTED)
    except ChildProcessError as error:
        return _fail(f"{error}.", 1)
    except OSError as error:
        # Discard the remaining output, or Python would try to write it on exit and fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # It is not an error if a reader such as `head` closes the pipe early.
        if not isinstance(error, BrokenPipeError):
            return _fail(f"{error.filename or 'Cannot write the output'}: {error.strerror}.", 1)
    return 0
