"""Where the installed command starts, as does `python -m metric_explainer`."""

import sys


def main() -> int:
    # Loading takes most of a short command's time, so a Ctrl-C is likely to come during it.
    try:
        from .metrics import cli
    except KeyboardInterrupt:
        print("metric-explainer: Stopped.", file=sys.stderr)
        return 130
    return cli.main()


if __name__ == "__main__":
    raise SystemExit(main())
