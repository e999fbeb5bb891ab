import json

import numpy as np
import pytest

import metrics
from metrics import InputError, practice
from metrics.cli import main
from metrics.models import hub
from metrics.overlap.bertscore.similarity import examples, from_model
from metrics.render import FORMATS
from tests.contract.examples import HOSTILE
from tests.support import html_of, real_weights, recorded, run_page

KEYS = "precision", "recall", "f1"
CASES = {case["id"]: case for case in recorded("bertscore")}
NEED_MODEL = "subwords", "several-references", "separate-maxima"
PILLS = "The doctor gave the patient two pills."
SAFE = "the new drug is safe for young children"
RIVALS = ["the new drug is not safe for young children", "kids can take this medicine without risk"]


@pytest.fixture
def downloads(monkeypatch):
    """Hide any model that this machine has, and list the downloads that are asked for."""
    asked = []

    def download(model, progress=None):
        asked.append(model)
        raise InputError("The test has no model to give.")

    monkeypatch.setattr(hub, "find", lambda model: None)
    monkeypatch.setattr(hub, "download", download)
    monkeypatch.setattr(hub, "check_downloadable", lambda model: None)
    return asked


def scored(name, **settings):
    return metrics.bertscore(CASES[name]["candidate"], CASES[name]["references"], **settings)


def assert_as_recorded(name):
    case, e = CASES[name], scored(name)
    assert [e[key] for key in KEYS] == pytest.approx([case[key] for key in KEYS], abs=1e-5)
    if "rescaled" in case:
        rescaled = scored(name, rescale=True)
        assert {k: float(rescaled[k]) for k in KEYS} == pytest.approx(case["rescaled"], abs=1e-4)
        assert e.detail.pairs[0][:2] == (case["candidate_tokens"], case["reference_tokens"])


def causes(number, e, result="f1"):
    return " ".join(x.description for x in metrics.why(f"{number:.5f}", e, result=result).causes)


@pytest.mark.parametrize("name", [name for name in CASES if name not in NEED_MODEL])
def test_the_examples_equal_bert_score_without_the_model(name, downloads):
    assert_as_recorded(name)


def test_every_layer_equals_bert_score(downloads):
    ours = [float(scored("paraphrase", layer=layer)["f1"]) for layer in range(7)]
    assert ours == pytest.approx(CASES["paraphrase"]["f1_by_layer"], abs=1e-5)
    drawn = scored("paraphrase").stage("layers").evidence[0].datasets["curve"]
    assert [row["y"] for row in drawn] == ours


@pytest.mark.model
@pytest.mark.parametrize("name", NEED_MODEL)
def test_the_model_equals_bert_score(name):
    real_weights(hub.ENCODER)
    assert_as_recorded(name)


@pytest.mark.model
def test_the_shipped_similarities_are_the_models():
    for x in examples().values():
        [live] = from_model(real_weights(hub.ENCODER), {"a": x.candidate, "b": x.reference})
        assert live[:2] == x.similarities[:2]
        np.testing.assert_allclose(live.layers, x.similarities.layers, atol=1e-5)


@pytest.mark.model
def test_a_long_text_is_refused_by_name_and_an_invisible_one_is_undefined():
    real_weights(hub.ENCODER)
    with pytest.raises(InputError, match=r"Reference 2.* 511 tokens.*510"):
        metrics.bertscore("a cat", ["a dog", "cat " * 511])
    assert "no token" in metrics.bertscore("\u200b\ud800", "a cat")["f1"].value.reason


@pytest.mark.model
def test_visitors_text_stays_text_and_the_matrix_says_what_it_leaves_out():
    real_weights(hub.ENCODER)
    e = metrics.bertscore(f"{HOSTILE} 🙂", PILLS)
    assert "<img" not in FORMATS["html"].render(e) + FORMATS["markdown"].render(e)
    assert "first 24 tokens" in e.notes[0]
    assert "[UNK]" in e.notes[1]


@pytest.mark.model
def test_why_knows_other_rules_for_several_references():
    real_weights(hub.ENCODER)
    e = scored("separate-maxima")
    assert "averaged" in causes((0.8716325 + 0.9007128) / 2, e)
    assert "first reference" in causes(0.8716325, e)
    assert "highest precision" in causes(2 / (1 / 0.9489923 + 1 / 0.9007128), e)


@pytest.mark.parametrize(("candidate", "reference"), [("", PILLS), ("a cat", " \n")])
def test_an_empty_text_is_undefined(candidate, reference, downloads):
    e = metrics.bertscore(candidate, reference)
    assert all("is empty" in e[key].value.reason for key in KEYS)
    assert metrics.why("0", e).kind != "right"
    assert "is empty" in html_of(run_page("bertscore", candidate=candidate, reference=reference))


def test_the_marks_in_the_picture_are_the_precision_and_the_recall():
    e = scored("unrelated")
    marks = e.outline.picture[0].datasets["marks"]
    for key in "precision", "recall":
        marked = [row["similarity"] for row in marks if row["series"] == key]
        assert np.mean(marked) == pytest.approx(CASES["unrelated"][key], abs=1e-5)


@pytest.mark.parametrize("layer", ["5", "6"])
@pytest.mark.parametrize("name", ["short", "unrelated"])
def test_why_knows_torchmetrics(name, layer, downloads):
    said = causes(CASES[name]["torchmetrics"][layer]["recall"], scored(name), "recall")
    assert "torchmetrics" in said
    assert ("layer" in said) == (layer == "6")


def test_why_names_each_planted_mistake(downloads):
    case, e = CASES["short"], scored("short")
    matrix = e.detail.pairs[0].layers[5]
    assert "rescale" in causes(case["rescaled"]["f1"], e).lower()
    assert "swapped" in causes(case["recall"], e, "precision")
    assert "averaged over too" in causes(matrix.max(axis=1).mean(), e, "precision")
    assert "all similarities" in causes(matrix[1:-1, 1:-1].mean(), e, "precision")
    # This is the F1 of bert-score with roberta-base.
    unexplained = metrics.why("0.9379765", e)
    assert "roberta-large" in " ".join([unexplained.verdict, *unexplained.notes])


def test_nothing_is_downloaded_unasked(downloads, capsys):
    texts = "a cat sat down", "a dog sat down"
    assert metrics.explain(*texts).metric == "bleu"
    for call in (
        lambda: metrics.bertscore(*texts),
        lambda: metrics.explain(*texts, metric="bertscore"),
        lambda: metrics.compare(texts, "a cow sat down", with_bertscore=True),
    ):
        with pytest.raises(InputError, match=r"268 MB.*download=True"):
            call()
    assert practice.mark("0.123", practice.exercise("bertscore", 1)).kind != "right"
    compared = run_page("compare", candidate=texts[0], candidate2=texts[1], show="meaning")
    assert "needs its model" in html_of(compared)
    pinned = json.dumps({"bertscore": {"candidate": "a", "references": "b", "download": True}})
    run_page("bertscore", pinned=pinned, why="0.5", explore="layer")
    app = run_page("bertscore", candidate=texts[0], reference=texts[1], download="true")
    assert downloads == []

    next(x for x in app.button if "268 MB" in x.label).click().run()
    assert main(["bertscore", "-c", texts[0], "-r", texts[1], "--download"]) == 2
    assert downloads == [hub.ENCODER] * 2
    assert "268 MB" in capsys.readouterr().err


def test_the_encoder_is_no_choice_for_perplexity():
    with pytest.raises(InputError, match="one of"):
        metrics.model_perplexity("a cat", model=hub.ENCODER)


def test_the_command_gives_the_recorded_values(downloads, capsys):
    assert main(["bertscore", "-c", "Two pills.", "-r", PILLS, "--rescale", "--format=json"]) == 0
    results = json.loads(capsys.readouterr().out)["results"]
    values = {key: result["value"] for key, result in results.items()}
    assert values == pytest.approx(CASES["short"]["rescaled"], abs=1e-4)


def test_it_joins_a_comparison_only_when_asked(downloads):
    candidates = [CASES[name]["candidate"] for name in ("negation", "paraphrase")]
    e = metrics.compare(candidates, PILLS, with_bertscore=True)
    expected = [CASES[name]["f1"] for name in ("negation", "paraphrase")]
    assert [e["bertscore_1"], e["bertscore_2"]] == pytest.approx(expected, abs=1e-5)
    assert "show=meaning" in e.link()
    assert "bertscore_1" not in metrics.compare(RIVALS, SAFE).results


def test_the_lesson_on_opposites_leads_here(downloads):
    app = run_page("compare", lesson="opposite-wins", show="meaning")
    assert "Compute BERTScore" in html_of(app)
    assert any("BERTScore" in link.proto.label for link in app.get("page_link"))
