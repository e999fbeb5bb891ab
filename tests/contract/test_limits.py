"""Each limit is refused by name in the library, the command and the page."""

import io
import re
import shlex
import subprocess
import sys
import zipfile
from urllib.parse import quote_plus

import pytest

from metrics.reading.tables import read_table
from tests.support import ROOT, html_of, real_weights, run_page
from ui.widgets import tables

# The cap is generous; it is there to turn a runaway into a failure, not to time anything.
CAPPED = """
import itertools, resource, sys
import metrics, metrics.cli
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 2**30,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="the cap uses /proc")


def capped(code):
    return subprocess.run(
        [sys.executable, "-c", CAPPED + code], cwd=ROOT, capture_output=True, text=True
    )


SHORTEN = "Shorten.*segments.*"
# Each call, and a pattern for how its message ends: the limit, then any advice.
PAST_A_LIMIT = {
    "counts(tp=10**12 + 1, fp=0, fn=0, tn=0)": "1,000,000,000,000.",
    "bleu('a ' * 5001, 'a')": f"5,000. {SHORTEN}",
    "bleu('a ' * 5001, 'a', tokenizer='nltk')": "5,000. Shorten[^,]*",
    "bleu('A b. ' * 400, 'a', tokenizer='nltk')": "300. Shorten.*tokenizer.*",
    "exact_match('b ' * 5001, 'b')": "5,000. .*final answer.*",
    "bleu('a' * 10**8, 'a')": "200,000.",
    "bleu('a', ['a b'] * 11)": "10.",
    "rouge('a ' * 2001, 'a', variant='W')": f"2,000. {SHORTEN}",
    "rouge('a', 'a ' * 2001, variant='SU*')": f"2,000. {SHORTEN}",
    "rouge('a\\n' * 501, 'a', variant='Lsum')": "500.",
    "classes(itertools.count(), [1])": "1,000,000.",
    "classes(range(1001), range(1001))": "1,000.",
    "thresholds([1] * 1_000_001, [1] * 1_000_001)": "1,000,000.",
    "corpus_bleu(['a'] * 100_001, ['a'] * 100_001)": "100,000.",
    "perplexity(probabilities=[0.5] * 100_001)": "100,000.",
}


@linux_only
def test_in_the_library():
    attempt = "try: metrics.{}; print('accepted')\nexcept metrics.InputError as e: print(e)\n"
    done = capped("".join(map(attempt.format, PAST_A_LIMIT)))
    assert done.returncode == 0, done.stderr
    for (call, ending), said in zip(PAST_A_LIMIT.items(), done.stdout.splitlines(), strict=True):
        assert re.search(rf"limit\D*{ending}(?<=\.)$", said), call


def bomb():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(201 * 2**20))
    return file.getvalue()


@linux_only
@pytest.mark.parametrize(
    ("command", "content", "limit"),
    [
        ("counts --tp 1e13 --fp 0 --fn 0 --tn 0", None, "1,000,000,000,000"),
        pytest.param(f"bleu -c '{'a ' * 5001}' -r a", None, "5,000", id="long text"),
        pytest.param(
            f"rouge --variant W -c '{'a ' * 2001}' -r a", None, "2,000", id="long text for W"
        ),
        ("rouge -c a" + " -r a" * 11, None, "10"),
        ("classes /dev/zero", None, "50 MB"),
        ("classes", bomb, "200 MB"),
        ("classes", lambda: b"[" * 100_000 + b"]" * 100_000, "nested"),
        ("perplexity", lambda: b'{"a":' * 100_000, "nested"),
        ("thresholds", lambda: b"label,score\n" + b"1,0\n" * 1_000_001, "1,000,000"),
        ("thresholds", lambda: b"1,0\n" * 9_000_000, "1,000,000"),
        ("thresholds", lambda: b"a," * 20_000_000, "10,000,000 cells"),
        (
            "classes",
            lambda: b"gold,pred\n" + b"".join(b"c%d,c%d\n" % (n, n) for n in range(1001)),
            "1,000",
        ),
        ("corpus", lambda: b"candidate,reference\n" + b"a,a\n" * 100_001, "100,000"),
    ],
)
def test_in_the_command(command, content, limit, tmp_path):
    arguments = shlex.split(command)
    if content:
        (tmp_path / "input").write_bytes(content())
        arguments.append(str(tmp_path / "input"))
    done = capped(f"sys.exit(metrics.cli.main({arguments!r}))")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr[-500:]
    assert "limit" in done.stderr
    assert limit in done.stderr


@linux_only
@pytest.mark.model
def test_for_the_real_model():
    real_weights()
    said = capped("metrics.model_perplexity(' cat' * 1001)").stderr
    assert re.search(r"1,001 tokens.*limit\D*1,000\b", said)


@pytest.mark.parametrize(
    ("page", "query", "name", "typed", "limit"),
    [
        ("counts", {}, "tp", "1e13", "1,000,000,000,000"),
        ("bleu", {}, "candidate", "a " * 5001, "5,000"),
        ("rouge", {"variant": "W"}, "reference", "a " * 2001, "2,000"),
        ("wer", {}, "reference", "a " * 5001, "5,000"),
        ("compare", {}, "candidate2", "a " * 2001, "2,000"),
        (
            "classes",
            {"source": "labels"},
            "table",
            "".join(f"c{n},c{n}\n" for n in range(1002)),
            "1,000",
        ),
        ("aspects", {"source": "paste"}, "table", "[" * 100_000, "nested"),
        ("thresholds", {"source": "own"}, "table", "1,0\n" * 1_000_001, "1,000,000"),
        ("corpus", {"references": "a"}, "candidates", "a\n" * 100_001, "100,000"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_in_the_page(page, query, name, typed, limit):
    app = run_page(page, **query)
    (app.text_input if page == "counts" else app.text_area)(f"{page}-{name}").set_value(typed).run()
    problem = html_of(app).partition('class="problem"')[2].partition("</p>")[0]
    assert "limit" in problem
    assert limit in problem
    assert app.session_state[f"{page}-{name}"] == typed
    assert ("too long for a link" in html_of(app)) == (len(quote_plus(typed)) > 60_000)


def test_the_page_offers_no_eleventh_reference():
    assert "Add a reference" not in [
        button.label for button in run_page("bleu", reference10="a").button
    ]


def test_the_page_reads_a_refused_table_only_once(monkeypatch):
    reads = []
    monkeypatch.setattr(tables, "read_table", lambda *given: reads.append(1) or read_table(*given))
    app = run_page("corpus", source="table", table="a," * 2_001)
    assert re.search(r"columns[^<]*limit\D*2,000\b", html_of(app.run()))
    assert len(reads) == 1
