"""Generated files that exceed each limit, and the largest legal ones. All are within 50 MB."""

import io
import json
import random
import zipfile
from collections.abc import Callable
from typing import NamedTuple

# This size, in bytes, is just under the limit of the page's uploader.
SIZE = 49_999_000


def filled(piece: str, before: str = "", after: str = "") -> bytes:
    return (before + piece * (SIZE // len(piece)) + after).encode()


def matrix(classes: int) -> bytes:
    """Return a random confusion matrix, in the format that `tolist()` prints."""
    rng = random.Random(0)
    return str([rng.choices(range(20), k=classes) for _ in range(classes)]).encode()


def crosstab(classes: int) -> bytes:
    """Return a random confusion matrix as CSV, in the format that pandas saves a crosstab."""
    lines = [",".join(["actual", *(f"c{n}" for n in range(classes))])]
    rows = enumerate(json.loads(matrix(classes)))
    return "\n".join(lines + [",".join([f"c{n}", *map(str, row)]) for n, row in rows]).encode()


def _table(header: str, rows: int, row: Callable[[random.Random], str]) -> bytes:
    rng = random.Random(0)
    return "\n".join([header, *(row(rng) for _ in range(rows)), ""]).encode()


def labels(rows: int) -> bytes:
    return _table("actual,predicted", rows, lambda r: f"c{r.randrange(99)},c{r.randrange(99)}")


def scores(rows: int) -> bytes:
    return _table("label,score", rows, lambda rng: f"{rng.randrange(2)},{rng.random():.8f}")


def reviews(rows: int, aspects: int = 5) -> bytes:
    def cell(rng: random.Random) -> str:
        chosen = rng.sample(range(aspects), rng.randrange(3))
        return "; ".join(f"t{n}x{rng.choice('+-')}" for n in chosen) or "None"

    return _table(
        "text,gold,predicted", rows, lambda r: f"{r.getrandbits(40):x},{cell(r)},{cell(r)}"
    )


def tags(tokens: int) -> bytes:
    def sentence(rng: random.Random) -> str:
        sides = rng.choices(["O", "B-PER", "I-PER", "B-LOC"], [6, 1, 1, 1], k=40)
        return "".join(f"w{rng.randrange(9999)} {sides[n]} {sides[-n]}\n" for n in range(20))

    return _table("", tokens // 20, sentence)


def _archive(members: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(
        file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as packed:
        for name, data in members.items():
            packed.writestr(name, data)
    return file.getvalue()


def workbook(rows: int, columns: int) -> bytes:
    """Return an .xlsx file of this size.

    openpyxl would take minutes to write the cells, so they are inserted into its empty workbook.
    """
    import openpyxl

    openpyxl.Workbook().save(file := io.BytesIO())
    with zipfile.ZipFile(file) as empty:
        members = {name: empty.read(name) for name in empty.namelist()}
    cells = (b"<row>" + b"<c><v>1</v></c>" * columns + b"</row>") * rows
    name = "xl/worksheets/sheet1.xml"
    members[name] = members[name].replace(b"</sheetData>", cells + b"</sheetData>")
    members[name] = members[name].replace(b"<sheetData/>", b"<sheetData>%b</sheetData>" % cells)
    return _archive(members)


def _wide(rows: int, columns: int, separator: str = ",") -> bytes:
    header = separator.join(["actual", "predicted", *(f"x{n}" for n in range(columns - 2))])
    return (header + ("\n" + separator.join(["10"] * columns)) * rows).encode()


class Oversized(NamedTuple):
    """An input that exceeds a limit, and the command that must refuse it.

    The file's name is appended to `command`, and fills any {} in it. The error message must contain
    `words`.
    """

    command: str
    make: Callable[[], bytes]
    words: str


def _samples(count: int) -> bytes:
    """Return `count` of the shortest lines that our lm-evaluation-harness reader accepts."""
    return b"".join(b'{"doc_id":%d,"filtered_resps":[],"acc":1}\n' % n for n in range(count))


OVERSIZED = {
    "JSON, 25M zeros": Oversized("thresholds", lambda: filled("0,", "[[", "0]]"), "values"),
    "JSON, 16M lists": Oversized("classes", lambda: filled("[],", "[", "[]]"), "lists"),
    "JSON, 8M pairs": Oversized("classes", lambda: filled("[0,1],", "[", "[1,1]]"), "lists"),
    "JSON, 3M records": Oversized(
        "aspects", lambda: filled('{"a":10,"b":10},', "[", "{}]"), "1,000,000 rows"
    ),
    "JSON run, 16M objects": Oversized("benchmark", lambda: filled("{},", "[", "{}]"), "objects"),
    "JSON Lines, 3M": Oversized("classes", lambda: filled('{"a":10,"b":10}\n'), "1,000,000 rows"),
    "50M blank lines": Oversized("benchmark", lambda: filled("\n", after="a,b"), "1,000,000 rows"),
    "one cell of 50 MB": Oversized(
        "aspects", lambda: filled("a;", "gold\tpredicted\na\t"), "characters"
    ),
    "5M columns": Oversized("classes", lambda: _wide(0, 5_000_000), "columns"),
    "910,000 × 11": Oversized("classes", lambda: _wide(910_000, 11), "10,000,000 cells"),
    "the same with spaces": Oversized("classes", lambda: _wide(910_000, 11, " "), "cells"),
    "5,001 × 2,000": Oversized("thresholds", lambda: _wide(5_001, 2_000), "10,000,000 cells"),
    "bad last score": Oversized("thresholds", lambda: scores(999_999) + b"1,x", "Row 1,000,001"),
    "bad last sentiment": Oversized(
        "aspects", lambda: reviews(999_999) + b"x,a:so-so,a+", "Row 1,000,001"
    ),
    "1M classes": Oversized(
        "classes",
        lambda: _table("gold,pred", 10**6, lambda r: ",".join([f"c{r.getrandbits(40)}"] * 2)),
        "classes",
    ),
    "1M aspects": Oversized(
        "aspects",
        lambda: _table("gold,pred", 10**6, lambda rng: f"c{rng.getrandbits(40)}x+,None"),
        "labels",
    ),
    "matrix of 1,001": Oversized("classes", lambda: matrix(1_001), "classes"),
    "crosstab of 1,500": Oversized("classes", lambda: crosstab(1_500), "classes"),
    "xlsx, 1,048,576 rows": Oversized("classes", lambda: workbook(2**20, 2), "1,000,000 rows"),
    "xlsx, 2,001 columns": Oversized("classes", lambda: workbook(2_000, 2_001), "columns"),
    "CoNLL, 1.9M tokens": Oversized("entities", lambda: tags(1_900_000), "tokens"),
    "two lines of 12M tags": Oversized(
        "entities", lambda: b"\n".join([b"O " * (SIZE // 4)] * 2), "tokens"
    ),
    "2M probabilities": Oversized("perplexity", lambda: b"1 " * 1_999_999, "tokens"),
    "3M logprobs in JSON": Oversized(
        "perplexity", lambda: filled('{"logprob":-1},', "[", '{"logprob":-1}]'), "tokens"
    ),
    "a printed dict of 50 MB": Oversized(
        "perplexity", lambda: filled("{'logprob': -1}, ", "[", "]"), "values"
    ),
    "a list of 10M texts": Oversized("corpus -r {}", lambda: filled("'a', ", "[", "]"), "values"),
    "TREC, 25M fields": Oversized("ranking --qrels {}", lambda: filled("a "), "characters"),
    "lm-eval, 1.05M items": Oversized("benchmark", lambda: _samples(1_050_000), "1,000,000 items"),
    ".eval, 60M lists": Oversized(
        "benchmark", lambda: _archive({"header.json": b"[%b0]" % (b"[]," * 60_000_000)}), "lists"
    ),
}
# Each entry is a command, and a function that makes its file at a given fraction of the limit.
LEGAL: dict[str, tuple[str, Callable[[float], bytes]]] = {
    "matrix of 1,000": ("classes", lambda share: matrix(round(1_000 * share**0.5))),
    "crosstab of 1,000": ("classes", lambda share: crosstab(round(1_000 * share**0.5))),
    "1M labels": ("classes", lambda share: labels(round(10**6 * share))),
    "1M scores": ("thresholds", lambda share: scores(round(10**6 * share))),
    "1M reviews, 5 aspects": ("aspects", lambda share: reviews(round(10**6 * share))),
    "1M reviews, 1,000 aspects": ("aspects", lambda share: reviews(round(10**6 * share), 1_000)),
    "1M tags": ("entities", lambda share: tags(round(10**6 * share))),
}
