"""Where the installed command starts, as does `python -m metric_explainer`."""

import gc
import os
import sys


def main() -> int:
    # numpy's threads would spin as they start, and no score uses them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # What is imported stays until the end, so the garbage collector need never look at it.
    gc.disable()
    # Loading takes most of a short command's time, so a Ctrl-C is likely to come during it.
    try:
        from .metrics import cli
    except KeyboardInterrupt:
        print("metric-explainer: Stopped.", file=sys.stderr)
        return 130
    gc.freeze()
    # Reading a large file builds many objects that all stay in use.
    gc.set_threshold(100_000)
    gc.enable()
    return cli.main()


if __name__ == "__main__":
    raise SystemExit(main())
