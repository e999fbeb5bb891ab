"""Every metric on a small and a large input, from Python, as a command and on its page.

Each time is processor time. From Python, the score is computed and then its steps are written, the
faster of two runs. A command is a whole process, and its peer is a script that loads the same data
from JSON. A page's time is the server's, for the rerun that gets the last file or the link.
"""

import json
import logging
import random
import tempfile
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from streamlit.testing.v1 import AppTest

from benchmarks.everyday import command, installed_in
from benchmarks.scoring import forget_tokenized
from benchmarks.sweep_jobs import JOBS, Arguments, Job
from benchmarks.timing import timed
from metrics.cli.running import chosen_by, command_of, flag
from metrics.models.hub import DEFAULT_MODEL
from metrics.registry import RECORDS
from tests.server import ROOT

_LOAD = "import json, sys; globals().update(json.load(open(sys.argv[1]))); "


def _seconds(work: Callable[[], object]) -> float:
    forget_tokenized()
    return timed(work)[0]


def _flags(job: Job, arguments: Arguments, folder: Path) -> Iterator[str]:
    """Yield the command's arguments, and write the files that they name."""
    record, files = RECORDS[job.metric], job.files(arguments)
    yield command_of(record)
    name, value = chosen_by(record)
    if value or name == "model":
        yield f"{flag(name)}={value or DEFAULT_MODEL}"
    for given in record.source.inputs:
        if given.name in files:
            (folder / given.name).write_text(files[given.name], encoding="utf-8")
            items = [folder / given.name]
        elif files or given.name not in arguments:
            continue
        else:
            typed = arguments[given.name]
            items = typed if isinstance(typed, list) else [typed]
        option = "" if given.is_positional else f"{(given.flags or [flag(given.name)])[-1]}="
        yield from (f"{option}{item}" for item in items)


def _page_seconds(job: Job, arguments: Arguments) -> float:
    record = RECORDS[job.metric]
    app = AppTest.from_file(str(ROOT / "tests/entry.py"), default_timeout=300).run()
    app.switch_page(f"../pages/{record.link.page}.py")
    link = "" if job.uploads else urlsplit(record.score(**arguments).link()).query
    app.query_params.update({**job.tab, **dict(parse_qsl(link, keep_blank_values=True))})
    for field, text in zip(job.uploads, job.files(arguments).values(), strict=False):
        [uploader] = (x for x in app.run().file_uploader if f"-file-{field}-" in str(x.key))
        uploader.set_value((f"{field}.txt", text.encode(), "text/plain"))
    seconds = _seconds(app.run)
    for button in app.button:
        if "work-out" in str(button.key):
            seconds += _seconds(button.click().run)
    if not any('class="answer' in x.proto.body for x in app.get("html")):
        raise AssertionError(f"{job.metric}: the page shows no result")
    return seconds


def _cells(ours: float, theirs: float | None) -> str:
    return f"{1000 * ours:>10,.1f}" + (f"{ours / theirs:>8.2f}×" if theirs else " " * 9)


def _line(job: Job, size: int, folder: Path) -> str:
    # No input is scored twice, because a model would remember it.
    inputs = (job.make(random.Random(seed), size) for seed in count())
    score, peer = RECORDS[job.metric].score, compile(job.peer, "peer", "exec")
    works: list[Callable[[Arguments], object]] = [
        lambda x: score(**x),
        lambda x: str(score(**x)),
        lambda x: exec(peer, x),
    ]
    scoring, writing, theirs = (
        min(_seconds(partial(work, next(inputs))) for _ in range(2)) for work in works
    )
    arguments = next(inputs)
    ours = _seconds(command(folder, "-m", "metric_explainer", *_flags(job, arguments, folder)))
    script = None
    if job.peer:
        (folder / "data.json").write_text(json.dumps(arguments))
        script = _seconds(command(folder, "-c", _LOAD + job.peer, "data.json"))
    python = (_cells(x, theirs if job.peer else None) for x in (scoring, writing))
    # The first visit of a process also builds the page's charts.
    visits = [arguments, next(inputs)] if size == job.sizes[0] else [arguments]
    page = f"{1000 * min(_page_seconds(job, x) for x in visits):>9,.0f}"
    return f"{job.metric:<20}{size:>14,}{''.join(python)}{_cells(ours, script)}{page}"


def run() -> None:
    if missing := RECORDS.keys() - {job.metric for job in JOBS}:
        raise AssertionError(f"the sweep has no job for {', '.join(missing)}")
    logging.disable(logging.WARNING)
    warnings.filterwarnings("ignore", module="sklearn|seqeval")
    columns = "".join(f"{name:>10}{'to peer':>9}" for name in ("score ms", "+ steps", "command"))
    print(f"{'metric':<20}{'size':>14}{columns}{'page':>9}")
    with tempfile.TemporaryDirectory() as name:
        folder = installed_in(Path(name))
        for job in JOBS:
            for size in job.sizes:
                print(_line(job, size, folder), flush=True)
