"""What several test files share."""

import json
import random
from functools import cache
from pathlib import Path

from streamlit.testing.v1 import AppTest

from metrics import InputError
from metrics.models import hub
from metrics.reproduce import reproduce
from tests.programs import skip_unless_ci
from ui.catalog import catalog

ROOT = Path(__file__).resolve().parents[1]
WORDS = ["the", "a", "cat", "dog", "sat", "on", "mat"]
MESSY = [
    *WORDS,
    *["The", "CAT", "mat.", "cats,", "don't", "3.50", "1,250", "well-known", "(on)", "&amp;"],
    *["running", "runs", "\n", "\n", "кот", "猫坐", "café", "!", "İ"],
]

_MODES = {
    "thresholds": ("source", "cancer simulation own"),
    "calibration": ("source", "own cancer simulation"),
    "classes": ("source", "grid matrix labels"),
    "multilabel": ("source", "edit paste"),
    "aspects": ("source", "grid paste"),
    "entities": ("source", "edit paste"),
    "ranking": ("source", "list run"),
    "rouge": ("variant", "1 L Lsum W SU4"),
    "wer": ("test_set", "false true"),
    "corpus": ("source", "lines table"),
    "choices": ("source", "logprobs circular"),
    "perplexity": ("source", "word sequence ngram"),
    "judge": ("source", "grades orders"),
    "difference": ("source", "one counts runs texts"),
    "leaderboards": ("tool", "exact_match soft_accuracy edit_similarity pass_at_k average"),
    "arena": ("source", "wins votes"),
}
# Every page, in each way that it can score something without a download.
VIEWS = [
    *((page, {}) for page in catalog() if page not in _MODES),
    *((page, {key: mode}) for page, (key, modes) in _MODES.items() for mode in modes.split()),
    ("bertscore", {"rescale": "true", "layer": "2"}),
    ("calibration", {"lesson": "how-many-bins"}),
    ("corpus", {"metric": "wer"}),
    ("corpus", {"metric": "chrf"}),
    ("judge", {"lesson": "systems-not-outputs"}),
    ("ranking", {"lesson": "best-first"}),
    ("leaderboards", {"tool": "average", "sizes": "1000", "benchmark": "MMMU"}),
    ("extraction", {"lesson": "a-lamp", "benchmark": "MMStar"}),
    ("benchmark", {"lesson": "all-or-nothing"}),
]


def recorded(name):
    """Outputs of real libraries, or values from a paper; each file says which."""
    return json.loads((ROOT / "tests/data" / f"{name}.json").read_text(encoding="utf-8"))["cases"]


def random_pairs(count, words=WORDS, shortest=1, longest=14, references=3):
    rng = random.Random(7)

    def text():
        return " ".join(rng.choices(words, k=rng.randint(shortest, longest)))

    return [(text(), [text() for _ in range(rng.randint(1, references))]) for _ in range(count)]


def noisy_test_set(segments, words=20):
    """Candidates that are their references with some words changed, lowered or left out."""
    rng = random.Random(9)
    vocabulary = [*WORDS, "The", "Paris", "mat.", "cats,", "don't", "«well»", "3.50", "café", "ran"]
    references = [rng.choices(vocabulary, k=rng.randint(words - 3, words)) for _ in range(segments)]

    def garbled(word):
        return rng.choices([word, word.lower(), rng.choice(vocabulary), ""], [14, 3, 2, 1])[0]

    candidates = [" ".join(filter(None, map(garbled, text))) for text in references]
    return candidates, [[" ".join(text)] for text in references]


def run_page(page, expanders=(), **query):
    app = AppTest.from_file(str(ROOT / "tests/entry.py"), default_timeout=120).run()
    app.switch_page(f"../pages/{page}.py")
    app.query_params.update({key: str(value) for key, value in query.items()})
    for expander in expanders:
        app.session_state[f"{page}-expander-{expander}"] = True
    app.run()
    assert not app.exception, app.exception
    return app


def html_of(app):
    assert not app.exception, app.exception
    return "\n".join(element.proto.body for element in app.get("html"))


def snippet(e):
    return reproduce(e).code


def printed_by(code, capsys):
    """Run one of our own snippets; its output as lists of words."""
    exec(code, {})
    return [line.split() for line in capsys.readouterr().out.splitlines()]


@cache
def _fetched(model):
    try:
        return hub.find(model) or hub.download(model)
    except InputError as error:
        return error


def real_weights(model=hub.DEFAULT_MODEL):
    """The model's folder, downloaded if need be."""
    if isinstance(folder := _fetched(model), InputError):
        skip_unless_ci(f"the model tests need their download ({folder})")
    return folder
