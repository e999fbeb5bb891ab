import json
import random
import re
from collections import Counter
from fractions import Fraction

import jiwer
import pytest

import metrics
from metrics.cli import main
from metrics.text.edits import edit_table, path
from tests.support import MESSY, printed_by, random_pairs, recorded, snippet

COUNTS = "hits", "substitutions", "deletions", "insertions"
AS_JIWER = {"any_whitespace": False, "normalize_unicode": False}
KINDS = {"equal": "kept", "substitute": "substituted", "delete": "deleted", "insert": "inserted"}
# Three words make many ties. The long pairs are past the table, and the messy ones have tabs.
PAIRS = [
    (candidate, reference)
    for candidate, [reference] in [
        *random_pairs(400, ["a", "b", "c"], longest=9, references=1),
        *random_pairs(200, [*MESSY, "a\tb", " ", "\u00a0"], references=1),
        *random_pairs(30, ["a", "b", "c"], 15, 150, references=1),
    ]
    if reference.strip()
]


def jiwers(reference, candidate):
    words = jiwer.process_words(reference, candidate)
    scores = {key: getattr(words, key) for key in ("wer", "mer", *COUNTS)}
    return {**scores, "cer": jiwer.cer(reference, candidate)}


def test_a_pair_agrees_with_jiwer_mark_for_mark():
    for candidate, reference in PAIRS:
        e, theirs = metrics.wer(candidate, reference, **AS_JIWER), jiwers(reference, candidate)
        assert {key: float(e[key]) for key in theirs} == pytest.approx(theirs)
        [chunks] = jiwer.process_words(reference, candidate).alignments
        marks = [
            KINDS[c.type]
            for c in chunks
            for _ in range(max(c.ref_end_idx - c.ref_start_idx, c.hyp_end_idx - c.hyp_start_idx))
        ]
        assert [edit.kind for edit in e.detail.edits] == marks


def test_a_test_set_agrees_with_jiwer():
    candidates, references = map(list, zip(("um", ""), ("", "a b"), *PAIRS, strict=True))
    e, theirs = (
        metrics.corpus_wer(candidates, references, **AS_JIWER),
        jiwers(references, candidates),
    )
    assert {key: float(e[key]) for key in theirs} == pytest.approx(theirs)
    assert "1 empty reference" in e.notes[-1]


@pytest.mark.parametrize("case", recorded("jiwer"), ids=lambda case: case["id"])
def test_recorded_values(case):
    texts = case["candidates"], case["references"]
    both = [metrics.corpus_wer(*texts, **AS_JIWER)]
    if len(texts[0]) == 1:
        both.append(metrics.wer(texts[0][0], texts[1][0], **AS_JIWER))
    for e in both:
        for key, value in case["expected"].items():
            if e[key].defined:
                assert float(e[key]) == pytest.approx(value)
            else:
                assert texts[1] == [""]
                [cause, *_] = metrics.why(f"{value}.000", e, result=key).causes
                assert re.search("jiwer.*number of errors", cause.ways[0])


def test_an_empty_reference_is_undefined_with_a_reason():
    e = metrics.wer("um hello", " ")
    assert e["wer"].value == e["cer"].value == metrics.Undefined("the reference is empty")
    assert (e["mer"].value, e["insertions"].value) == (1, 2)
    assert "undefined" in e.summary


def test_the_marks_are_the_numerator_and_the_path_is_the_tables_cheapest():
    for candidate, reference in PAIRS[:150]:
        e = metrics.wer(candidate, reference)
        stages = {stage.key: stage for stage in e.stages}
        [words], [characters] = stages["marks"].evidence, stages["cer"].evidence
        marks = Counter(edit.kind for edit in words.edits)
        numerator = e["wer"].formula.operands[0]
        assert {term.role: term.value for term in numerator.operands} == {
            kind: marks[kind] for kind in ("substituted", "deleted", "inserted")
        }
        wrong = sum(edit.kind != "kept" for edit in characters.edits)
        assert wrong == e["cer"].formula.operands[0].value

        table, cost = edit_table(reference.split(), candidate.split()), 0
        for (i, j), kind in path(words.edits).items():
            cost += kind != "kept"
            assert table[i][j] == cost
            assert stages["table"].evidence[0].rows[i][j + 1].role == kind
        assert cost == table[-1][-1] == numerator.value


@pytest.mark.parametrize("setting", ["lowercase", "strip_punctuation", "any_whitespace"])
def test_each_clean_up_is_one_of_jiwers_transforms(setting, capsys):
    pairs = random.Random(1).sample(PAIRS[400:590], 25)
    moved = 0
    for e in [
        *(metrics.wer(*pair, **{setting: True}) for pair in pairs),
        metrics.corpus_wer(*zip(*PAIRS[400:590], strict=True), **{setting: True}),
    ]:
        if e["wer"].defined:
            [printed] = printed_by(snippet(e), capsys)
            assert list(map(float, printed)) == pytest.approx([float(e["wer"]), float(e["cer"])])
            without = getattr(metrics, e.metric)(**e.inputs, **{setting: False})
            moved += e["cer"].value != without["cer"].value
    assert moved


# Kept: b, c, e. Substituted: a. Deleted: d. Inserted: x, y, z. So N = 5, and the candidate has 7.
WORKED = metrics.wer("q b c e x y z", "a b c d e")


@pytest.mark.parametrize(
    ("e", "typed", "cause"),
    [
        (WORKED, "5/7", "swapped.*jiwer"),
        (WORKED, "5/7", "longer text"),
        (metrics.wer("q b c x y", "a b c"), "1/3", "insertions.*left out"),
        (metrics.wer("q b c", "a b c"), "2/3", "1 − WER"),
        (metrics.wer("q b c d e", "a b c d e"), "9/25", r"\(WIL\)"),
        (metrics.wer("b c d e", "a b c d e"), "1.000", "by position"),
        (metrics.wer("The end", "the end."), "0.500", "lowercase = true"),
        (
            metrics.corpus_wer(["x", "a b c"], ["y", "a b c"]),
            "0.500",
            "Mean WER",
        ),
    ],
)
def test_why_names_the_mistake(e, typed, cause):
    ways = [way for found in metrics.why(typed, e, result="wer").causes for way in found.ways]
    # The mistake gives the number by itself, with no second change joined to it.
    assert any(re.search(cause, way) and ", and " not in way for way in ways)


@pytest.mark.parametrize(
    ("candidate", "reference", "note"),
    [
        ("slow train", "slow\ntrain", "counts as one word"),
        ("caf\u00e9", "cafe\u0301", "stored apart"),
        ("good morning", "Good morning", "differ only in capitals"),
    ],
)
def test_a_surprising_error_gets_a_note(candidate, reference, note):
    [said] = metrics.wer(candidate, reference, **AS_JIWER).notes
    assert note in said


@pytest.mark.parametrize("space", ["\n", "\r\n", "\t", "\u00a0", "\u202f", "\u3000", "\u2028"])
def test_any_whitespace_separates_words_and_why_knows_that_jiwer_differs(space):
    heard, said = "we sail at noon", f"we sail{space}at noon"
    for e in metrics.wer(heard, said), metrics.corpus_wer([heard], [said]):
        assert (e["wer"].value, e["cer"].value, e.notes) == (0, 0, [])
        key = "cer" if space == "\r\n" else "wer"
        theirs = jiwers(said, heard)[key]
        cause = metrics.why(f"{theirs:.5f}", e, result=key).causes[0]
        assert cause.settings == {"any_whitespace": False}
        assert "jiwer" in cause.mechanism


def test_the_character_error_rate_leads_where_a_script_has_no_spaces():
    e = metrics.wer("今天风真大", "今天风很大")
    assert e.outline.tiles[0].result.value == Fraction(1, 5)
    assert re.search(r"\b1 error\D*5\b\D*characters", e.summary)
    assert metrics.wer("we met in 北京 today", "we met in 南京 today").headline[0] == "wer"


def test_a_no_break_space_is_pointed_out_anywhere_in_a_test_set():
    heard, said = (["a"] * 9 + [f"we like{space}tea too"] for space in "\u00a0 ")
    e = metrics.corpus_wer(heard, said, any_whitespace=False)
    assert re.search("“like␣tea”.*one word", e.notes[0])
    assert float(e["mean_wer"]) == pytest.approx(2 / 4 / 10)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (
            lambda: metrics.wer("a " * 5001, "a"),
            "candidate.* 5,001 words.* 5,000",
        ),
        (lambda: metrics.wer("a", "a" * 200_001), "reference.* 200,001 characters"),
        (lambda: metrics.wer("a", ["a", "b"]), r"2 references.*\bone\b"),
        (lambda: metrics.wer(None, "a"), "candidate.*be text"),
        (lambda: metrics.corpus_wer(["a", "b"], ["a", ["b", "c"]]), "Segment 2.* 2 references"),
        (lambda: metrics.corpus_wer(["a"], ["a", "b"]), "1 candidates but 2"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(metrics.InputError, match=cause):
        call()


def test_the_corpus_command_takes_this_metric_and_only_its_flags(tmp_path, capsys):
    (tmp_path / "heard").write_text("No\na b c\n")
    (tmp_path / "said").write_text("no\na x c d\n")
    command = ["corpus", str(tmp_path / "heard"), "-r", str(tmp_path / "said"), "--metric", "wer"]
    assert main([*command, "--lowercase", "--format", "json"]) == 0
    assert Fraction(json.loads(capsys.readouterr().out)["results"]["wer"]["exact"]) == Fraction(
        2, 5
    )
    assert main([*command, "--max-order", "2"]) == 2
    assert re.search("--max-order.* not .*--metric wer", capsys.readouterr().err)
