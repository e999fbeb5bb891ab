"""Our snippets, run against the libraries that only `make test-peers` installs.

They run in that environment's Python, where Metric Explainer is not installed.
"""

import itertools
import subprocess

import pytest

import metrics
from metrics.core.snippet import File, Files
from metrics.models import hub
from metrics.overlap.bleu.record import BLEU
from metrics.registry import RECORDS
from metrics.reproduce import reproduce
from tests.contract.examples import each_option
from tests.snippets import as_file, numbers_in, promised, translations
from tests.support import MESSY, ROOT, random_pairs, real_weights

PYTHON = ROOT / ".venv-peers/bin/python"
# All but evaluate compute in float32.
TOLERANCE = {"bert-score": 1e-5, "evaluate": 1e-9, "torchmetrics": 1e-5, "transformers": 1e-3}
END = "end-of-snippet"
# Importing torch takes seconds, so one process runs many snippets.
RUNNER = f"""
import runpy, sys
for script in sys.argv[1:]:
    runpy.run_path(script)
    print({END!r})
"""


def python(*arguments, folder):
    return subprocess.run([PYTHON, *arguments], cwd=folder, capture_output=True, text=True)


def check(library, cases, folder):
    """Each case is an explanation and the code offered for it."""
    assert {found.library for _, found in cases} == {library}
    scripts = [f"snippet{number}.py" for number in range(len(cases))]
    for script, (_, found) in zip(scripts, cases, strict=True):
        (folder / script).write_text(found.code, encoding="utf-8")
    done = python("-c", RUNNER, *scripts, folder=folder)
    assert done.returncode == 0, done.stderr
    for output, (e, found) in zip(done.stdout.split(END)[:-1], cases, strict=True):
        assert numbers_in(output) == promised(found, e, TOLERANCE[library]), found.code


@pytest.fixture(scope="module", params=["evaluate", "torchmetrics"])
def library(request, tmp_path_factory):
    """evaluate has no BLEU of its own. It downloads a script, which not every network allows."""
    if request.param == "evaluate":
        folder = tmp_path_factory.mktemp("evaluate")
        done = python("-c", "import evaluate; evaluate.load('bleu')", folder=folder)
        if done.returncode:
            reason = done.stderr.strip().splitlines()[-1]
            assert reason.startswith(("FileNotFoundError", "ConnectionError")), done.stderr
            pytest.skip(f"NOT TESTED: evaluate could not download its BLEU. {reason}")
    return request.param


def test_bleu_under_every_switch_that_the_library_has(library, tmp_path):
    options = [option for option in each_option(BLEU) if "preset" not in option]
    options += [{"weights": weights} for weights in ("1 0 0 0", "0.7 0.3")]
    ours, *theirs = translations(3)
    pairs = [*random_pairs(3, MESSY, 2, 6), *zip(ours, zip(*theirs, strict=True), strict=True)]
    explanations = [
        metrics.bleu(*pair, preset=library, **option)
        for option, pair in itertools.product(options, pairs)
    ]
    test_set = list(zip(*pairs, strict=True))
    explanations += [metrics.corpus_bleu(*test_set, preset=library, **x) for x in options]
    cases = [(e, found) for e in explanations if (found := reproduce(e)).library == library]
    assert sum(0 < float(e["bleu"]) < 1 for e, _ in cases) > 50
    check(library, cases, tmp_path)


def test_bleu_of_400_lines_in_three_files(library, tmp_path):
    names = ["output.txt", "first.txt", "second.txt"]
    for name, lines in zip(names, translations(400), strict=True):
        (tmp_path / name).write_bytes(as_file(lines))
    ours, *theirs = (File(name, (tmp_path / name).read_bytes) for name in names)
    files = Files(RECORDS["corpus"].source, {"file": ours, "reference_files": theirs})
    cases = []
    for settings in {}, {"lowercase": True, "tokenizer": "whitespace"}:
        e = metrics.corpus(**files.arguments, preset=library, **settings)
        cases.append((e, reproduce(e, files=files)))
    check(library, cases, tmp_path)


@pytest.mark.parametrize("model", hub.language_models())
def test_perplexity_in_transformers(model, tmp_path):
    real_weights(model)
    texts = ["The old dog sat on the red mat.", ' Кот said: "3.50 €"\n\nand  left 猫 🙂']
    explanations = [
        metrics.model_perplexity(text, model=model, start_token=start_token)
        for text, start_token in itertools.product(texts, [True, False])
    ]
    check("transformers", [(e, reproduce(e)) for e in explanations], tmp_path)


def test_bertscore_in_bert_score(tmp_path):
    real_weights(hub.ENCODER)
    pairs = [*random_pairs(6, MESSY, shortest=3), ("a [SEP] b [MASK] 🙂", ["the cat " * 255])]
    explanations = [
        metrics.bertscore(*pair, layer=layer, rescale=layer % 2 == 1, references_as="texts")
        for layer, pair in enumerate(pairs)
    ]
    check("bert-score", [(e, reproduce(e)) for e in explanations], tmp_path)
