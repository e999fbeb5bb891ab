"""The generated inputs of the sweep: a job for every metric, with the usual library beside it.

The data differ on purpose from those of the other benchmarks: labels are words, and texts have
capitals, accents and punctuation.
"""

import csv
import io
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from metrics.benchmarks.leaderboard.inputs import COLUMNS

Arguments = dict[str, Any]
_STEMS = ["harbour", "café", "train", "it's", "May", "3.50", "well-known", "naïve", "the", "of"]
_WORDS = [*_STEMS * 60, *map("".join, product("bdfklmnprst", "aeiou", "lmnrst", "aeiouy"))]


class Job(NamedTuple):
    """One metric's input, from a random generator and a size.

    `peer` is the code that does the same job on the same arguments. `files` writes the arguments
    as the command's files, and `uploads` names the page's field for each file, on the tab `tab`.
    Without files, the arguments are typed as flags and opened as a link.
    """

    metric: str
    sizes: tuple[int, int]
    make: Callable[[random.Random, int], Arguments]
    peer: str = ""
    files: Callable[[Arguments], Mapping[str, str]] = lambda arguments: {}
    uploads: Sequence[str] = ()
    tab: Mapping[str, str] = {}


def _csv(rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()


def _table(columns: Mapping[str, Sequence[object]]) -> str:
    return _csv([columns, *zip(*columns.values(), strict=True)])


def _file(columns: Mapping[str, Sequence[object]]) -> dict[str, str]:
    return {"file": _table(columns)}


def _noisy(rng: random.Random, items: Sequence[Any], others: Sequence[Any]) -> list[Any]:
    return [x if rng.random() < 0.75 else rng.choice(others) for x in items]


def _two_sides(
    values: Sequence[Any], rng: random.Random, size: int, sides: str = "actual predicted"
) -> Arguments:
    first = rng.choices(values, k=size)
    return dict(zip(sides.split(), (first, _noisy(rng, first, values)), strict=True))


def _scored(rng: random.Random, size: int, name: str = "scores") -> Arguments:
    scores = [round(rng.uniform(0.01, 0.99), 5) for _ in range(size)]
    return {"actual": [0, 1, *(int(rng.random() < x) for x in scores[2:])], name: scores}


def _sentence(words: Sequence[str]) -> str:
    return " ".join(x + "," * (n % 9 == 8) for n, x in enumerate(words)).capitalize() + "."


def _versions(rng: random.Random, size: int, count: int = 2) -> list[str]:
    """Return noisy copies of a text of this many words, followed by the text itself."""
    words = rng.choices(_WORDS, k=size)
    return [*(_sentence(_noisy(rng, words, _WORDS)) for _ in range(count - 1)), _sentence(words)]


def _pair(
    rng: random.Random, size: int, ours: str = "candidate", theirs: str = "references"
) -> Arguments:
    candidate, reference = _versions(rng, size)
    return {ours: candidate, theirs: reference if theirs == "reference" else [reference]}


def _test_set(rng: random.Random, size: int, names: str = "candidates references") -> Arguments:
    rows = [_versions(rng, rng.randint(5, 40), len(names.split())) for _ in range(size)]
    return dict(zip(names.split(), map(list, zip(*rows, strict=True)), strict=True))


def _lines(*inputs: str) -> Callable[[Arguments], dict[str, str]]:
    """Return a function that writes each argument as a file, with an item on each line."""
    return lambda x: dict(zip(inputs, map("\n".join, x.values()), strict=True))


def _run(rng: random.Random, size: int) -> dict[str, list[str]]:
    targets = [str(n % 97) for n in range(size)]
    outputs = [f"Adding them up gives {x}." for x in _noisy(rng, targets, ["100"])]
    return {"id": [f"q{n}" for n in range(size)], "output": outputs, "target": targets}


def _search(rng: random.Random, size: int) -> Arguments:
    run = {
        f"q{n}": {f"d{x}": round(rng.uniform(0, 9), 6) for x in rng.sample(range(500), 50)}
        for n in range(size)
    }
    qrels = {q: {x: rng.randint(1, 3) for x in rng.sample([*its], 6)} for q, its in run.items()}
    return {"run": run, "qrels": qrels}


def _search_files(arguments: Arguments) -> dict[str, str]:
    lines = {"run": "{} Q0 {} 1 {} made-up", "qrels": "{} 0 {} {}"}
    return {
        name: "\n".join(
            line.format(query, *pair)
            for query, its in arguments[name].items()
            for pair in its.items()
        )
        for name, line in lines.items()
    }


def _tags_file(arguments: Arguments) -> dict[str, str]:
    sentences = (zip(*sides, strict=True) for sides in zip(*arguments.values(), strict=True))
    return {"file": "\n\n".join("\n".join(f"w {a} {b}" for a, b in x) for x in sentences)}


def _votes(rng: random.Random, size: int) -> Arguments:
    models = [f"model {n}" for n in range(min(30, size // 20))]
    winners = "model_a", "model_b", "tie"
    return {"votes": [[*rng.sample(models, 2), rng.choice(winners)] for _ in range(size)]}


_SETS = [["news"], ["sport", "news"], ["art"], ["film", "art", "news"], ["food"], ["food", "art"]]
_TAGGED = [
    [f"B-{kind}", f"I-{kind}", *["O"] * n, "B-LOC", *["O"] * (12 - n)]
    for kind in ("PER", "ORG")
    for n in (2, 7)
]
_SKLEARN = "from sklearn.metrics import *; "
_ROUGE = "from rouge_score.rouge_scorer import RougeScorer as R; "
_SACREBLEU = "from sacrebleu import *; "
_EACH_ROUGE = "list(map(R([{}]).score, references, candidates))"
_SEGMENT_FILES = _lines("file", "reference_files")


def _rows(
    metric: str, make: Callable[[random.Random, int], Arguments], peer: str, source: str
) -> Job:
    """Return the job of a metric that takes a table with a column for each argument."""
    return Job(metric, (40, 200_000), make, peer, _file, ["table"], {"source": source})


def _corpus(metric: str, peer: str, /, **tab: str) -> Job:
    fields = "candidates", "references"
    return Job(metric, (8, 5_000), _test_set, peer, _SEGMENT_FILES, fields, tab)


JOBS = [
    Job(
        "counts",
        (10, 10**9),
        lambda rng, n: {cell: rng.randint(1, n) for cell in ("tp", "fp", "fn", "tn")},
        _SKLEARN
        + "classification_report([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=[tp, fp, fn, tn])",
    ),
    _rows(
        "classes",
        partial(_two_sides, [f"species {x}" for x in "abcdefghijklmnopqrst"]),
        _SKLEARN + "classification_report(actual, predicted)",
        "labels",
    ),
    _rows(
        "multilabel",
        partial(_two_sides, _SETS),
        _SKLEARN + "from sklearn.preprocessing import MultiLabelBinarizer as B; b = B(); "
        "classification_report(b.fit_transform(actual), b.transform(predicted))",
        "paste",
    )._replace(files=lambda x: _file({k: list(map("|".join, sets)) for k, sets in x.items()})),
    _rows(
        "thresholds",
        _scored,
        _SKLEARN + "roc_auc_score(actual, scores); average_precision_score(actual, scores)",
        "own",
    ),
    _rows(
        "calibration",
        partial(_scored, name="probabilities"),
        _SKLEARN + "log_loss(actual, probabilities); brier_score_loss(actual, probabilities)",
        "own",
    ),
    _rows(
        "aspects", partial(_two_sides, ["food+", "food-; price+", "None", "staff-"]), "", "paste"
    ),
    Job(
        "entities",
        (5, 10_000),
        partial(_two_sides, _TAGGED),
        "from seqeval.metrics import classification_report as r; r(actual, predicted)",
        _tags_file,
        ["table"],
        {"source": "paste"},
    ),
    _rows(
        "agreement",
        partial(_two_sides, range(1, 11), sides="human judge"),
        _SKLEARN
        + "from scipy.stats import *; cohen_kappa_score(human, judge, weights='quadratic'); "
        "[f(human, judge) for f in (pearsonr, spearmanr, kendalltau)]",
        "grades",
    ),
    _rows(
        "both_orders",
        partial(_two_sides, ["model_1", "model_2", "tie"], sides="first swapped"),
        "",
        "orders",
    )._replace(uploads=["verdicts"]),
    Job("bleu", (15, 2_000), _pair, _SACREBLEU + "sentence_bleu(candidate, references)"),
    Job("rouge", (15, 2_000), _pair, _ROUGE + "R(['rouge1']).score(references[0], candidate)"),
    Job("chrf", (15, 2_000), _pair, _SACREBLEU + "sentence_chrf(candidate, references)"),
    Job(
        "wer",
        (15, 2_000),
        partial(_pair, theirs="reference"),
        "import jiwer; jiwer.visualize_alignment(jiwer.process_words(reference, candidate))",
    ),
    Job("bertscore", (8, 120), _pair),
    Job(
        "perplexity",
        (20, 100_000),
        lambda rng, n: {"logprobs": [round(-0.01 - rng.expovariate(0.3), 4) for _ in range(n)]},
        "import numpy; numpy.exp(-numpy.mean(logprobs))",
        lambda x: _file({"logprob": x["logprobs"]}),
        ["probabilities"],
        {"source": "sequence", "entry": "paste"},
    ),
    Job(
        "ngram_perplexity",
        (20, 1_500),
        lambda rng, n: dict(zip(("train", "text"), _versions(rng, n), strict=True)),
        "from nltk import bigrams; from nltk.lm import Laplace; words = train.split(); "
        "m = Laplace(2); m.fit([bigrams(words)], words); m.perplexity(bigrams(text.split()))",
        lambda x: {"file": x["text"], "train": x["train"]},
    ),
    Job(
        "model_perplexity",
        (8, 120),
        lambda rng, n: {"text": _versions(rng, n)[0]},
        files=lambda x: {"file": x["text"]},
    ),
    Job(
        "mean_ranking",
        (3, 4_000),
        _search,
        "from pytrec_eval import RelevanceEvaluator as R; "
        "R(qrels, ['P_10', 'recall_10', 'recip_rank', 'map', 'ndcg', 'ndcg_cut_10']).evaluate(run)",
        _search_files,
        ["run", "qrels"],
        {"source": "run"},
    ),
    Job(
        "ranking",
        (10, 2_000),
        lambda rng, n: {"grades": [2, *rng.choices([0, 0, 0, 1, 3], k=n - 1)]},
        _SKLEARN + "ndcg_score([grades], [range(len(grades), 0, -1)])",
    ),
    Job(
        "multiple_choice",
        (4, 26),
        lambda rng, n: {
            "choices": _versions(rng, 6, n),
            "logprobs": [round(-rng.uniform(1, 30), 2) for _ in range(n)],
            "gold": 1,
        },
    ),
    Job(
        "circular_choice",
        (4, 26),
        lambda rng, n: {"choices": [f"option {x}" for x in range(n)], "picks": [1] * n, "gold": 1},
    ),
    Job(
        "extract_answer",
        (15, 4_000),
        lambda rng, n: {"output": f"{_versions(rng, n)[0]} So it is 18.", "target": "18"},
    ),
    Job("exact_match", (4, 500), partial(_pair, ours="prediction", theirs="answers")),
    Job(
        "soft_accuracy",
        (1, 50),
        lambda rng, n: {"prediction": (x := _versions(rng, n, 10))[0], "answers": x},
    ),
    Job("edit_similarity", (3, 400), partial(_pair, ours="prediction", theirs="answers")),
    Job("pass_at_k", (10, 1_000), lambda rng, n: {"n": n, "c": n // 7, "k": n // 3}),
    Job(
        "leaderboard_average",
        (3, 30),
        lambda rng, n: {
            "models": {
                f"model {x}": [
                    rng.randint(30, 90) * (10 if c == "OCRBench" else 1) for c in COLUMNS
                ]
                for x in range(n)
            }
        },
        files=lambda x: {
            "file": _csv([["model", *COLUMNS], *([k, *row] for k, row in x["models"].items())])
        },
    ),
    Job(
        "compare",
        (15, 600),
        lambda rng, n: {"candidates": (x := _versions(rng, n, 5))[:4], "references": x[4:]},
        _SACREBLEU + _ROUGE + "[(sentence_bleu(x, references), sentence_chrf(x, references), "
        "R(['rouge1', 'rouge2', 'rougeL']).score(references[0], x)) for x in candidates]",
    ),
    _corpus(
        "corpus",
        f"{_SACREBLEU}{_ROUGE}corpus_bleu(candidates, [references]); "
        + _EACH_ROUGE.format("'rouge1', 'rouge2', 'rougeL'"),
    ),
    _corpus("corpus_bleu", _SACREBLEU + "corpus_bleu(candidates, [references])", metric="bleu"),
    _corpus("corpus_rouge", _ROUGE + _EACH_ROUGE.format("'rouge1'"), metric="rouge"),
    _corpus("corpus_chrf", _SACREBLEU + "corpus_chrf(candidates, [references])", metric="chrf"),
    _corpus("corpus_wer", "import jiwer; jiwer.wer(references, candidates)", metric="wer"),
    Job(
        "benchmark",
        (20, 50_000),
        lambda rng, n: {"source": _run(rng, n)},
        files=lambda x: _file(x["source"]),
        uploads=["table"],
    ),
    Job(
        "grouped_accuracy",
        (20, 50_000),
        lambda rng, n: {
            "verdicts": rng.choices([0, 1, 1, 1], k=n),
            "groups": [f"image {x // 4}" for x in range(n)],
        },
        files=lambda x: _file({"verdict": x["verdicts"], "group": x["groups"]}),
        uploads=["table"],
        tab={"combine": "groups"},
    ),
    Job(
        "interval",
        (20, 10**9),
        lambda rng, n: {"correct": n // 3, "n": n},
        "from scipy.stats import binomtest; binomtest(correct, n).proportion_ci(method='wilson')",
    ),
    Job(
        "paired",
        (20, 10**6),
        lambda rng, n: {x: rng.randint(1, n) for x in ("both", "only_a", "only_b", "neither")},
        "from scipy.stats import binomtest; binomtest(only_a, only_a + only_b).proportion_ci()",
    ),
    Job(
        "difference",
        (20, 50_000),
        lambda rng, n: {side: _run(rng, n) for side in "ab"},
        files=lambda x: {side: _table(run) for side, run in x.items()},
        uploads=["a", "b"],
        tab={"source": "runs"},
    ),
    Job(
        "corpus_difference",
        (8, 2_000),
        partial(_test_set, names="candidates_a candidates_b references"),
        _SACREBLEU + "from sacrebleu.significance import PairedTest; "
        "PairedTest([('a', candidates_a), ('b', candidates_b)], {'BLEU': BLEU()}, [references], "
        "test_type='bs', n_samples=1000)()",
        _lines("a", "b", "reference_files"),
        ["candidates_a", "candidates_b", "references"],
        {"source": "texts"},
    ),
    Job(
        "arena",
        (80, 100_000),
        _votes,
        files=lambda x: {"file": _csv([["model_a", "model_b", "winner"], *x["votes"]])},
        uploads=["table"],
        tab={"source": "votes"},
    ),
]
