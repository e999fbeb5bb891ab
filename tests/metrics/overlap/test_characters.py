"""Words that look the same are the same, unless a setting says otherwise and a note shows it."""

import jiwer
import pytest
import sacrebleu

import metrics
from metrics.reproduce import reproduce
from tests.snippets import promised

PLAIN = "the café by the harbour opens at nine"
HIDDEN = [
    PLAIN.replace("by", "by\u200e"),
    PLAIN.replace("harbour", "har\u00adbour"),
    PLAIN.replace("opens", "op\u200bens"),
    PLAIN.replace("opens", "op\u200dens"),
    PLAIN.replace("nine", "\u2066nine\u2069"),
    f"\ufeff{PLAIN}",
    PLAIN.replace("é", "e\u0301"),
    PLAIN.replace("é", "e\u2060\u0301"),
]
each_text = pytest.mark.parametrize("text", HIDDEN, ids=ascii)


@each_text
def test_every_metric_takes_them_for_equal_and_says_so(text):
    scored = [
        (metrics.bleu(text, PLAIN), "bleu", 1),
        (metrics.rouge(PLAIN, text, variant="L"), "f1", 1),
        (metrics.chrf(text, PLAIN, word_order=2), "chrf", 1),
        (metrics.wer(text, PLAIN), "cer", 0),
        (metrics.compare([text, "no"], PLAIN), "chrf_1", 1),
        (metrics.corpus([text], [PLAIN]), "mean_rouge2", 1),
        (metrics.corpus_chrf([PLAIN], [text]), "chrf", 1),
        (metrics.corpus_wer([PLAIN], [text]), "wer", 0),
    ]
    for e, key, best in scored:
        assert e[key].value == best
        assert "most libraries" in e.notes[0]


@each_text
def test_the_libraries_numbers_stay_available_and_why_finds_them(text):
    by_chrf, by_wer = sacrebleu.sentence_chrf(text, [PLAIN]).score / 100, jiwer.wer(PLAIN, text)
    for score, key, theirs in (metrics.chrf, "chrf", by_chrf), (metrics.wer, "wer", by_wer):
        as_stored = score(text, PLAIN, normalize_unicode=False)
        assert float(as_stored[key]) == pytest.approx(theirs)
        assert "can differ" in as_stored.notes[0]
        cause = metrics.why(f"{theirs:.6f}", score(text, PLAIN), result=key).causes[0]
        assert cause.settings == {"normalize_unicode": False}


def test_a_preset_keeps_the_mark_and_the_note_shows_it():
    e = metrics.bleu(HIDDEN[0], PLAIN, preset="sacrebleu-sentence")
    assert float(e["bleu"]) == pytest.approx(
        sacrebleu.sentence_bleu(HIDDEN[0], [PLAIN]).score / 100
    )
    assert "“by⟨U+200E⟩”" in e.notes[0]


@pytest.mark.parametrize(
    ("spelled", "joiner"), [("می\u200cروم", "\u200c"), ("ශ්\u200dරී", "\u200d")], ids=ascii
)
def test_a_joiner_that_is_spelling_counts_and_is_shown(spelled, joiner):
    assert metrics.bleu(spelled, spelled).detail.candidate.tokens == (spelled,)
    assert metrics.wer(spelled, spelled).notes == []
    for score, key, worst in (metrics.wer, "wer", 1), (metrics.rouge, "f1", 0):
        e = score(spelled.replace(joiner, ""), spelled)
        assert e[key].value == worst
        assert f"⟨U+{ord(joiner):04X}⟩" in e.notes[0]


def test_a_test_set_gives_sacrebleus_chrf_where_ours_differs():
    candidates, references = [*HIDDEN, "no mark here"], [PLAIN] * (len(HIDDEN) + 1)
    theirs = sacrebleu.corpus_chrf(candidates, [references]).score
    assert f"gives {theirs:.2f} out of 100" in metrics.corpus_chrf(candidates, references).summary
    assert "sacreBLEU" not in metrics.corpus_chrf(references, references).summary


def test_the_code_gives_the_same_numbers(run_code):
    said = PLAIN.replace("at nine", "at\nten")
    explanations = [score(HIDDEN[-1], said) for score in (metrics.bleu, metrics.chrf, metrics.wer)]
    for score in metrics.corpus_bleu, metrics.corpus_chrf, metrics.corpus_wer:
        explanations.append(score(HIDDEN, [said] * len(HIDDEN)))
    for e in explanations:
        found = reproduce(e)
        assert found.library in ("sacrebleu", "jiwer")
        assert run_code(found.code) == promised(found, e)
