import json
import math
import random
from fractions import Fraction

import numpy as np
import pytest
from nltk.lm import MLE, Lidstone
from nltk.lm.preprocessing import pad_both_ends, padded_everygram_pipeline
from nltk.util import ngrams

import metrics
from metrics import InputError
from metrics.language_models.explain import shaded
from metrics.reading.logprobs import read_probabilities
from metrics.render.formulas import equation
from tests.support import WORDS, printed_by, snippet

TRAIN = ["we like tea", "we like cake", "they bake cake"]


def pasted(text, **settings):
    return metrics.perplexity(**read_probabilities(text)[0], **settings)


def test_exact_where_it_can_be():
    assert metrics.perplexity(probabilities=[0.6])["perplexity"].value == Fraction(5, 3)
    assert metrics.perplexity(probabilities=["1/10"] * 2000)["perplexity"].value == 10


def test_two_thousand_tokens_do_not_underflow():
    assert float(
        metrics.perplexity(probabilities=[1e-3, 1e-5] * 1000)["perplexity"]
    ) == pytest.approx(1e4)


def test_a_zero_gives_infinity_and_is_named():
    e = metrics.perplexity(probabilities=[0.5, 0], tokens=["a", "zebra"])
    assert e["perplexity"].value == math.inf
    assert "“zebra”" in e.summary


def test_any_base_gives_the_same():
    for base, log in ("e", math.log), (2, math.log2), (10, math.log10):
        assert float(
            metrics.perplexity(logprobs=[log(0.5), log(0.125)], base=base)["perplexity"]
        ) == pytest.approx(4)


def test_pooled_beside_the_mean_of_perplexities():
    for text in "[[.5, .5, .5, .5, .5, .5], [.01, .04]]", "0.5\n" * 6 + "\n0.01\n0.04":
        e = pasted(text)
        assert (float(e["perplexity"]), e["mean_perplexity"].value) == (pytest.approx(20**0.5), 26)


A, B = math.log(0.5), math.log(0.125)
CHAT = [
    {
        "token": "Hi",
        "logprob": A,
        "bytes": [72, 105],
        "top_logprobs": [{"token": "x", "logprob": -9999}],
    },
    {"token": " you", "logprob": B, "bytes": None, "top_logprobs": []},
]
CHUNKS = [
    {"object": "chat.completion.chunk", "choices": [{"logprobs": {"content": [t]}}]} for t in CHAT
]
PASTES = {
    "numbers": "0.5, 0.125",
    "fractions": "1/2 1/8",
    "decimal commas": "0,5\n0,125",
    "numpy": f"array([{A},\n {B}], dtype=float32)",
    "tab lines": f"Hi\t{A}\n you\t{B}",
    "a numeric token": "2024\t0.5\n7\t0.125",
    "a spaced numeric token": "in 0.5\n1 0.125",
    "spaced lines": "Hi 50%\nyou 12.5%",
    "csv": f"token,logprob\nHi,{A}\nyou,{B}",
    "one column": f"logprob\n{A}\n{B}",
    "chat": json.dumps({"choices": [{"logprobs": {"content": CHAT}}]}),
    "stream": "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in CHUNKS) + "data: [DONE]",
    "completions": json.dumps(
        {"choices": [{"logprobs": {"tokens": ["", "Hi", "!"], "token_logprobs": [None, A, B]}}]}
    ),
    "sdk": f"[ChatCompletionTokenLogprob(token='Hi', bytes=[72, 105], logprob={A}, top_logprobs="
    "[TopLogprob(token='x', bytes=[1], logprob=-7.0)]), "
    f'ChatCompletionTokenLogprob(token="\'s", bytes=None, logprob={B}, top_logprobs=[])]',
    "llama.cpp": json.dumps({"content": "Hi you", "completion_probabilities": CHAT}),
    "llama.cpp prob": json.dumps(
        {"completion_probabilities": [{"token": "a", "prob": p} for p in (0.5, 0.125)]}
    ),
    "ollama": "\n".join(
        json.dumps(x) for x in [*({"logprobs": [t]} for t in CHAT), {"done": True}]
    ),
}


@pytest.mark.parametrize("shape", PASTES)
def test_every_shape_of_paste(shape):
    e = pasted(PASTES[shape])
    assert (float(e["perplexity"]), len(e.detail.scored), len(e.detail.texts)) == (
        pytest.approx(4),
        2,
        1,
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a\t0.5\nb\t1.5", "token 2 .“b”.*“1.5”.*0 to 1"),
        ("a\t0.5\nb\t-1.5", "mixed.*token 1 “a”.*“0.5”.*token 2 “b”"),
        ("a\t-0.5\nb\t-9999.0", "token 2 .“b”. is −9999"),
        ('[{"token": "a", "logprob": 0.3}]', "token 1 .“a”..*cannot be positive"),
        ("a\t0.5\nb\t", "token 2"),
        ('{"choices": [{"logprobs": null}]}', "no log-probabilities"),
    ],
)
def test_a_bad_number_names_its_token(text, cause):
    with pytest.raises(metrics.InputError, match=cause):
        pasted(text)


def test_pieces_of_a_character_are_painted_together():
    pieces = [b"\xe7", b"\x8c\xab", "👩".encode(), "\u200d💻".encode(), b"!"]
    [spans] = shaded(metrics.perplexity(logprobs=[-1, -2, -3, -4, -5], tokens=pieces).detail).texts
    assert [(s.text, s.nats) for s in spans] == [("猫", 3), ("👩\u200d💻", 7), ("!", 5)]


def test_the_ngram_model_by_hand():
    e = metrics.ngram_perplexity(TRAIN, "they like tea", k=1)
    assert float(e["perplexity"]) == pytest.approx((2 / 10 * 1 / 8 * 2 / 9 * 2 / 8) ** -0.25)
    assert "“they like”" in metrics.ngram_perplexity(TRAIN, "they like tea").summary
    assert (
        "does not add to the vocabulary"
        in metrics.ngram_perplexity(TRAIN, "we like jam", k=1).notes[0]
    )


@pytest.mark.parametrize("order", [1, 2, 3])
@pytest.mark.parametrize("k", [0, 0.1, 1])
def test_the_nltk_preset_agrees_with_nltk(order, k):
    rng = random.Random(order)
    for _ in range(20):
        train = [rng.choices([*WORDS[:3], "The"], k=rng.randint(1, 6)) for _ in range(8)]
        words = rng.choice([train[0], rng.choices(WORDS, k=3)])
        model = Lidstone(k, order) if k else MLE(order)
        model.fit(*padded_everygram_pipeline(order, train))
        theirs = model.perplexity(list(ngrams(pad_both_ends(words, n=order), order)))
        ours = metrics.ngram_perplexity(
            list(map(" ".join, train)), " ".join(words), order=order, k=k, preset="nltk"
        )
        assert float(ours["perplexity"]) == pytest.approx(theirs)


def test_the_snippets_print_the_same(capsys):
    for e in (
        pasted("0.5 0.125"),
        metrics.ngram_perplexity(TRAIN, "they like tea", k=1, preset="nltk"),
    ):
        [[printed]] = printed_by(snippet(e), capsys)
        assert float(printed) == pytest.approx(float(e["perplexity"]))


def test_each_token_has_a_labelled_bar_even_if_a_word_repeats():
    e = metrics.perplexity(probabilities=[0.5, 0.125, 0.25], tokens=["the", "cat", "the"])
    [chart] = e.outline.picture
    bars, [mean] = chart.datasets["bars"], chart.datasets["marks"]
    assert [(x["label"], x["value"]) for x in bars] == [("the", 0.5), ("cat", 0.125), ("the", 0.25)]
    assert len({x["key"] for x in bars}) == 3
    assert mean["value"] == pytest.approx(0.25)


def test_every_token_that_ties_for_least_likely_is_named():
    e = metrics.perplexity(probabilities=[0.25, 1, 0.25], tokens=["cat", "on", "mat"])
    assert "“cat” and “mat”, each contribute 50" in e.stage("tokens").says


def test_a_sum_of_log_probabilities_is_not_written_as_a_fraction():
    assert "13/2" not in equation(metrics.perplexity(logprobs=["-0.5", "-6"]).detail.loss)


def test_the_page_shows_the_vocabulary_and_what_makes_up_a_context_count():
    e = metrics.ngram_perplexity("a b\na b\na c", "a c", k=1)
    [words], [table] = (stage.evidence for stage in e.outline.stages[:2])
    assert [piece.text for piece in words.texts[0][1]] == ["a", "b", "c", "</s>"]
    assert table.rows[1][2:5] == ["a", "b ×2, c", "3"]


def test_one_text_may_have_every_token():
    logprobs = -np.random.default_rng(0).exponential(2, 100_000)
    e = metrics.perplexity(logprobs=logprobs)
    assert e["perplexity"] == pytest.approx(np.exp(-logprobs.mean()))
    logprobs[99_000] = 0.5
    with pytest.raises(InputError, match=r"token 99001 .*positive"):
        metrics.perplexity(logprobs=logprobs)


@pytest.mark.parametrize("written", [float, str])
def test_long_texts_score_and_show_as_short_ones_do(written):
    logs = -np.random.default_rng(0).exponential(2, 900).round(4)
    logs[700] = -40
    texts = [[None, *map(written, logs[:450])], list(map(written, logs[450:]))]
    names = [f"w{n} " for n in range(901)]
    e = metrics.perplexity(logprobs=texts, tokens=[names[:451], names[451:]])
    assert float(e["perplexity"]) == pytest.approx(np.exp(-logs.mean()))
    each = np.exp(-logs.reshape(2, -1).mean(axis=1))
    assert float(e["mean_perplexity"]) == pytest.approx(each.mean())
    assert "“w701”" in e.stage("tokens").says
    shaded = e.stage("tokens").evidence[0].texts[1]
    assert (len(shaded), shaded[250].text, shaded[250].nats) == (450, "w701 ", 40)


@pytest.mark.parametrize(
    ("bad", "says"),
    [
        (0.5, "positive"),
        (-9999, "9999"),
        ("nan", "number"),
        ("-1_0", "number"),
        ("1e-400", "positive"),
    ],
)
def test_a_bad_number_late_in_a_long_text_is_named(bad, says):
    with pytest.raises(metrics.InputError, match=f"token 301.*{says}"):
        metrics.perplexity(logprobs=[*[-1.5] * 300, bad, -1.5])
