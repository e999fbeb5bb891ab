"""The three servers that are compared, and the edit that is made on each page."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from tests.server import ROOT, Server, serve


class Edit(NamedTuple):
    """An edit to make on a page. `typed` turns a number from 1 to 999 into the widget's text."""

    address: str
    key: str
    typed: Callable[[int], str]


def _sentence(n: int) -> str:
    return "the night train leaves the old station at " + " ".join(["nine"] * (n % 5) + [str(n)])


# The sample would not do: its references are not scored against a visitor's own candidates.
_SIX_LINES = "\n".join(f"the shop opens at {hour} on most days" for hour in range(6, 12))
EMPTY = Edit("", "box", str)
EDITS = {
    "counts": Edit("counts", "counts-tp", str),
    "bleu": Edit("bleu", "bleu-candidate", _sentence),
    "rouge": Edit("rouge", "rouge-candidate", _sentence),
    "wer": Edit("wer", "wer-candidate", _sentence),
    "thresholds": Edit("thresholds", "thresholds-at", lambda n: str(n / 1000)),
    "classes": Edit("classes?source=matrix", "classes-matrix", lambda n: f"{n} 1 1; 4 2 0; 3 0 1"),
    "aspects": Edit(
        "aspects?source=paste",
        "aspects-table",
        lambda n: "gold,pred\n" + "a+,b-\n" * (n % 5) + "a+,a+\n" * 10,
    ),
    "compare": Edit(
        "compare",
        "compare-candidate",
        lambda n: "nothing alike" if n % 2 else "the new drug is safe",
    ),
    "corpus": Edit(
        f"corpus?{urlencode(dict.fromkeys(('candidates', 'references'), _SIX_LINES))}",
        "corpus-candidates",
        lambda n: "the shop opens at nine\n" * 5 + "the shop " * (1 + n % 5),
    ),
    "perplexity": Edit("perplexity?source=ngram", "perplexity-k", lambda n: str(n / 100)),
    "leaderboards": Edit(
        "leaderboards?tool=pass_at_k", "leaderboards-n", lambda n: str(5 + n % 100)
    ),
    "entities": Edit("entities", "entities-words", lambda n: f"Mira{n} a b c d e f g h i j k"),
    "ranking": Edit("ranking", "ranking-grades", lambda n: " ".join(f"{n % 255 + 1:08b}")),
    "chrf": Edit("chrf", "chrf-candidate", _sentence),
    "extraction": Edit("extraction", "extraction-output", lambda n: f"So she pays {n}."),
    "choices": Edit("choices?source=circular", "choices-picks", lambda n: f"{'BA'[n % 2]} B B B"),
    "benchmark": Edit("benchmark", "benchmark-table", lambda n: "correct\n0" + "\n1" * (n % 20)),
    "difference": Edit("difference", "difference-both", str),
    "multilabel": Edit(
        "multilabel",
        "multilabel-predicted_sets",
        lambda n: "drama\n" * (n % 8) + "action\n" * (8 - n % 8),
    ),
    "calibration": Edit("calibration", "calibration-bins", lambda n: str(1 + n % 20)),
    "bertscore": Edit(
        "bertscore",
        "bertscore-candidate",
        # These two need no model.
        lambda n: "Two pills." if n % 2 else "The doctor gave the patient two pills.",
    ),
    "judge": Edit("judge", "judge-shift", lambda n: str(n % 3)),
    "arena": Edit(
        "arena?source=votes",
        "arena-table",
        lambda n: "model_a,model_b,winner\n" + "a,b,model_a\n" * (9 + n % 9) + "b,a,model_a\n" * 9,
    ),
}


@contextmanager
def empty_app(our_settings: bool) -> Iterator[Server]:
    """Serve the baseline app from its own folder, so it has our configuration only if asked to."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(ROOT / "benchmarks/empty/app.py", folder)
        if our_settings:
            (Path(folder) / ".streamlit").mkdir()
            shutil.copy(ROOT / ".streamlit/config.toml", Path(folder) / ".streamlit")
        with serve(cwd=Path(folder)) as server:
            yield server


def usage(pid: int) -> tuple[float, float]:
    """Return the CPU seconds that a process has used, and its resident memory in megabytes."""
    stat = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    ticks, pages = int(stat[11]) + int(stat[12]), int(stat[21])
    return ticks / os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGE_SIZE") / 1e6
