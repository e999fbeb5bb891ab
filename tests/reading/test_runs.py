"""Each form of a run gives the score that its harness would, or a message that names the cause."""

import io
import json
import re
import tracemalloc
from fractions import Fraction

import numpy as np
import openpyxl
import pandas as pd
import pytest

from metrics import InputError, Question, benchmark, difference, limits
from metrics.reading.runs.inspect_logs import zipfile
from tests.runs import (
    TWO_EPOCHS,
    archive,
    choice_sample,
    choice_samples,
    gsm8k_samples,
    inspect_archive,
    inspect_log,
    inspect_sample,
    lines,
)


def marks(source, **settings):
    column = benchmark(source, **settings).detail.column
    return column.marks.rule, list(column.marks.credits)


def dumped(document):
    return json.dumps(document, indent=2).encode()


def without(samples, *keys):
    return [{key: value for key, value in x.items() if key not in keys} for x in samples]


def as_in_0_4_2(samples):
    def native(response):
        return response if isinstance(response, str) else [float(response[0]), False]

    old = without(samples, "filter", "metrics", "doc_hash")
    for sample in old:
        sample["arguments"] = [list(request.values()) for request in sample["arguments"].values()]
        sample["filtered_resps"] = list(map(native, sample["filtered_resps"]))
        sample["target"] = int(sample["target"]) if "acc" in sample else sample["target"]
    return dumped(old)


VERSIONS = {
    "0.4.2": as_in_0_4_2,
    "0.4.3": lambda samples: lines(without(samples, "filter", "metrics")),
    "0.4.7": lines,
    "UTF-16": lambda samples: lines(samples).decode().encode("utf-16"),
    "BOM, CRLF, blank lines": lambda x: b"\xef\xbb\xbf\r\n" + lines(x).replace(b"\n", b"\r\n\r\n"),
    "pasted": lambda samples: lines(samples).decode(),
}


@pytest.mark.parametrize("saved", VERSIONS.values(), ids=VERSIONS)
def test_lm_eval_is_recomputed_in_every_version(saved):
    choices, written = saved(choice_samples()), saved(gsm8k_samples())
    assert marks(choices) == ("acc", [1, 0, 1, 0])
    assert marks(choices, metric="acc_norm") == ("acc_norm", [1, 1, 0, 0])
    assert marks(written) == ("gsm8k-strict", [1, None, 1, None, None])
    assert marks(written, filter="flexible-extract") == ("gsm8k-flexible", [1, 1, 0, 0, 1])
    assert benchmark(written)["items"].value == 5


def test_the_space_before_an_option_is_no_part_of_its_length():
    # −2/1 loses to −5/3, but with the spaces −2/2 would beat −5/4.
    sample = choice_sample(0, ["a", "abc"], [-2, -5], 1, acc_norm=1.0)
    assert marks(lines([sample])) == ("acc_norm", [1])


@pytest.mark.parametrize(("target", "credit"), [("blue", 1), ("red", 0), ("[0, 1]", 1), ("1", 1)])
def test_gold_is_an_index_a_text_or_a_list(target, credit):
    sample = choice_sample(0, ["red", "blue"], [-5, -1], target, acc=credit)
    assert marks(lines([sample])) == ("acc", [credit])


@pytest.mark.parametrize("acc", [1, 0], ids=["index", "text"])
def test_among_numbers_the_logged_verdicts_tell_an_index_from_a_text(acc):
    # The option at index 0 is the likeliest, and "333" the likeliest for its length.
    first = choice_sample(0, ["1", "0", "333"], [-1, -1.5, -2], 0, acc=acc, acc_norm=0)
    # Only `acc_norm` tells the readings apart here: it picks index 1, which is not the text "1".
    second = choice_sample(1, ["5", "22", "1"], [-2, -3, -9], 1, acc=0, acc_norm=acc)
    assert marks(lines([first, second])) == ("acc", [acc, 0])
    assert marks(lines([first, second]), metric="acc_norm") == ("acc_norm", [0, acc])


def test_options_that_stand_in_the_context():
    sample = choice_sample(0, ["", ""], [-4, -2], "was late.", doc={"answer": "2"}, acc=1.0)
    sample["arguments"] = [["So the bus", " was late."], ["So the cook", " was late."]]
    assert marks(lines([sample])) == ("acc", [1])


def test_one_request_is_right_if_it_was_greedy():
    samples = [choice_sample(n, ["9"], [-0.1], 9, acc=n % 2) for n in range(3)]
    samples[1]["filtered_resps"] = [["-0.1", "True"]]
    for sample in samples:
        sample |= {"metrics": ["perplexity", "acc"], "perplexity": -0.1}
    assert marks(lines(samples)) == ("greedy", [0, 1, 0])
    assert "Left out perplexity" in " ".join(benchmark(lines(samples)).notes)


def test_a_rule_that_only_shares_a_name_is_not_taken_for_ours():
    shares = [{**sample, "acc": 0.4} for sample in choice_samples()]
    assert marks(lines(shares)) == ("", [0.4] * 4)
    other_task = [{**sample, "doc": {}} for sample in gsm8k_samples()]
    other_task[8]["exact_match"] = 1.0
    assert marks(lines(other_task), filter="flexible-extract") == ("", [1, 1, 0, 1, 1])


def test_the_chain_of_thought_rule_is_told_from_the_strict_one():
    samples = gsm8k_samples()[:3]
    for sample, output in zip(samples, ["4.", "1,250.", "8."], strict=True):
        sample |= {"resps": [[f"The answer is {output}"]], "filtered_resps": [output[:-1]]}
        sample["exact_match"] = float(output != "8.")
    assert marks(lines(samples)) == ("gsm8k-cot", [1, 1, 0])


def test_joined_files_repeat_their_ids_but_not_their_items():
    first, second = choice_samples()[:2], choice_samples()[2:]
    second = [{**x, "doc_id": n, "doc": {"subject": "law"}} for n, x in enumerate(second)]
    assert benchmark(lines(first + second))["items"].value == 4
    assert benchmark(lines(first + first))["items"].value == 2


def test_a_file_on_disk_is_not_held_in_memory(tmp_path):
    sample = {**choice_samples()[0], "doc": {"passage": "word " * 20_000}}
    (path := tmp_path / "samples.jsonl").write_bytes(
        lines({**sample, "doc_id": n} for n in range(600))
    )
    tracemalloc.start()
    items = benchmark(path)["items"].value
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert items == 600
    assert peak < path.stat().st_size / 2


@pytest.mark.parametrize(
    "saved",
    [dumped, inspect_archive, lambda log: inspect_archive(log, zipfile.ZIP_DEFLATED)],
    ids=["json", "zstd", "deflate"],
)
def test_inspect_averages_epochs_for_each_id(saved):
    e = benchmark(saved(TWO_EPOCHS))
    assert list(e.detail.column.marks.credits) == [0.5, 1, 0.25]
    assert e["score"].value == Fraction(7, 12)
    [note] = e.notes
    assert "Inspect" in note
    assert "only average those" in e.stages[0].says


def test_inspects_values_convert_as_in_inspect():
    values = ["yes", "FALSE", "0.25", 1, "maybe", float("nan")]
    samples = [inspect_sample(n, value) for n, value in enumerate(values)]
    log = dumped(inspect_log([*samples, inspect_sample(9, "C", scores=None)], status="error"))
    assert marks(log) == ("", [1, 0, 0.25, 1, 0])
    notes = " ".join(benchmark(log).notes)
    for says in r"“maybe”[^.]* 0\b", "2 items[^.]*no score", "not finish":
        assert re.search(says, notes)


def test_inspects_output_in_each_of_its_shapes():
    parts = [{"type": "reasoning", "reasoning": "No"}, {"type": "text", "text": "yes!"}]
    samples = [inspect_sample(1, "I", output=parts), inspect_sample(2, "I"), inspect_sample(3, "I")]
    samples[1]["output"] = {"completion": "No"}
    samples[2] |= {"output": {"completion": "attachment://k"}, "attachments": {"k": "Yes."}}
    assert marks(dumped(inspect_log(samples)), preset="squad") == ("squad", [1, 0, 1])


def test_another_reducer_is_taken_from_the_log():
    best = [{"sample_id": id, "value": value} for id, value in [(1, 1), (2, 1), (3, 0.5)]]
    log = TWO_EPOCHS | {
        "eval": {"task": "quiz", "config": {"epochs_reducer": ["max"]}},
        "reductions": [{"scorer": "match", "reducer": "max", "samples": best}],
    }
    assert marks(dumped(log)) == ("", [1, 1, 0.5])


def test_a_stated_score_wins_over_the_mean_of_the_items():
    e = benchmark(dumped(inspect_log([inspect_sample(n, "C") for n in (1, 2)], accuracy=0.5)))
    assert (e["score"].value, e["score"].replaces.value) == (0.5, 1)
    assert not e["low"].defined
    assert re.search(r"state\D*0\.5000\D*2 items\D*1\.0000", str(e))


def test_an_inspect_log_names_its_headline():
    samples = [
        inspect_sample(
            n, "C", scores={"fmt": {"value": 1}, "judge": {"value": {"a": 0, "b": n % 2}}}
        )
        for n in range(4)
    ]
    named = [("fmt", "fmt"), ("judge", "a"), ("judge", "b")]
    scores = [{"scorer": scorer, "name": name, "metrics": {}} for scorer, name in named]
    headline = {"scorer": "judge", "score": "b", "metric": "mean"}
    e = benchmark(dumped(inspect_log(samples, results={"scores": scores, "headline": headline})))
    assert (e.settings["metric"], e["score"].value) == ("judge/b", 0.5)
    scores[2]["metrics"] = {"mean": {"value": 0.5}, "f1": {"value": 0.4}}
    results = {"scores": scores, "headline": headline | {"metric": "f1"}}
    assert benchmark(dumped(inspect_log(samples, results=results)))["score"].value == 0.4
    unnamed = inspect_log(samples, results={"scores": scores[1:]})
    assert benchmark(dumped(unnamed)).settings["metric"] == "judge/a"


def test_an_inspect_log_names_its_clusters():
    samples = [inspect_sample(n, int(n < 3), metadata={"book": n // 3}) for n in range(6)]
    scores = [{"name": "match", "metrics": {"stderr": {"params": {"cluster": "book"}}}}]
    # Two clusters, one all right and one all wrong, are two observations: 1 and 0.
    assert (
        benchmark(dumped(inspect_log(samples, results={"scores": scores})))["stderr"].value == 0.5
    )


def test_a_run_that_was_only_predicted_is_marked_by_a_rule():
    samples = without(gsm8k_samples()[:5], "exact_match")
    log = lines({**x, "metrics": ["bypass"], "bypass": None} for x in samples)
    assert marks(log, preset="number") == ("number", [1, 1, 0, 1, 1])


def numbered(*entries):
    return {str(number): entry for number, entry in enumerate(entries)}


def test_opencompass_predictions():
    written = numbered(
        {"origin_prompt": "?", "prediction": "So 12.", "gold": "Add.\n#### 12"},
        {"origin_prompt": "?", "prediction": "So 5.", "gold": "Add.\n#### 6"},
    )
    assert marks(dumped(written)) == ("gsm8k-flexible", [1, 0])
    losses = {"label: 0": {"PPL": 1.5}, "label: 1": {"PPL": 2.5}, "prediction": 0}
    assert marks(dumped(numbered(losses, {**losses, "gold": 1}))) == ("acc", [1, 0])


def test_opencompass_results_in_both_shapes():
    entries = numbered(
        {"origin_prediction": "B.", "predictions": "B", "references": "B"},
        {"origin_prediction": "A.", "predictions": "A", "references": "C"},
        {"origin_prediction": "Hm", "predictions": "", "references": "C"},
        {"origin_prediction": "4.0", "predictions": "4.0", "references": "4", "correct": True},
    )
    results = dumped({"accuracy": 50.0, "details": {"type": "GEN", **entries}})
    assert marks(results) == ("", [1, 0, None, 1])
    assert benchmark(results).notes == ["Read as OpenCompass results."]
    for gold, verdict in ("answer", "correct"), ("refr", "is_correct"):
        details = [
            {"example_abbr": "a", "pred": ["1", "2"], gold: ["1", "1"], verdict: [True, False]},
            {"example_abbr": "b", "pred": ["3", "3"], gold: ["3", "3"], verdict: [True, True]},
        ]
        assert marks(dumped({"accuracy": 75.0, "details": details})) == ("", [0.5, 1])


def test_opencompass_results_without_verdicts_follow_their_stated_score():
    def results(score):
        answers = {"The Alps": "['Alps']", "Po": "['Po', 'Padus']", "Rome": "Oslo", "tin": "tin"}
        entries = [{"predictions": x, "references": gold} for x, gold in answers.items()]
        return dumped({"score": score, "details": numbered(*entries)})

    assert marks(results(50.0)) == ("", [0, 1, 0, 1])
    assert marks(results(75.0)) == ("squad", [1, 1, 0, 1])
    with pytest.raises(Question, match=r"stated.* 61\.5%"):
        benchmark(results(61.5))


def test_opencompass_predictions_that_repeat_the_whole_set_are_tries():
    def items(prompts):
        entries = [{"origin_prompt": x, "prediction": "So 1", "gold": "1"} for x in prompts]
        return benchmark(dumped(numbered(*entries)))["items"].value

    assert (items("abcabcabc"), items("aabbcc"), items("abca"), items("abcaabca")) == (3, 3, 4, 4)


@pytest.mark.parametrize(
    ("columns", "credits"),
    [
        ({"question": list("abab")}, [1, 0.5]),
        ({"id": [1, 2, 3, 4], "question_id": list("abab")}, [1, 0.5]),
        ({"sample_id": [0, 0, 1, 1], "task_id": list("abab")}, [1, 0.5]),
        ({"id": [1, 2, 3, 4], "prompt": ["short", "long"] * 2}, [1, 1, 1, 0]),
        ({"question": list("abca")}, [1, 1, 1, 0]),
    ],
    ids=["by question", "by question id", "by task id", "a template’s name", "one duplicate"],
)
def test_the_tries_of_a_table(columns, credits):
    assert marks({**columns, "verdict": [1, 1, 1, 0]})[1] == credits


def test_rounds_with_rotated_options_make_one_item_but_other_questions_do_not():
    options = {"A": ["up", "on", "hot", "wet"], "B": ["on", "up", "wet", "hot"]}
    run = {**options, "answer": list("ABAB"), "prediction": list("ABAA")}
    assert marks({"question": list("ppqq"), **run})[1] == [1, 0]
    assert marks({"question": list("pqrs"), **run})[1] == [1, 1, 1, 0]


def test_a_data_frame_is_read_like_its_file():
    frame = pd.DataFrame(
        {
            "id": ["p", "p", "q", "Total"],
            "when": pd.Timestamp("2024-01-01"),
            "response": ["NY", "LA", "Oslo", None],
            "gold": [np.array(["New York", "NY"])] * 2 + [np.array(["Oslo"]), None],
        }
    ).set_index("id")
    assert marks(frame) == ("exact", [0.5, 1])
    assert "outputs from “response”" in benchmark(frame).notes[0]
    with pytest.raises(InputError, match="no rows"):
        benchmark(frame[:0])


@pytest.mark.parametrize("saved", [lambda x: x, lambda x: x.to_csv(index=False)], ids=["df", "csv"])
@pytest.mark.parametrize(
    ("columns", "scores"),
    [
        ({"answer": ["yes", "no", "no"], "correct": ["yes", "yes", "yes"]}, [1 / 3, 1]),
        ({"output": ["a", "b", "c"], "x1": ["a", "b", "d"], "x2": ["a", "e", "f"]}, [2 / 3, 1 / 3]),
        ({"output": ["1", "2", "7"], "graded": [1, 1, 0]}, [1 / 3, 2 / 3]),
        ({"output": ["5", "six", "2"], "target": [5, 6, 7], "by_hand": [1, 1, 0]}, [2 / 3, 1 / 3]),
        ({"em": [1, 0, 0], "acc": [1, 1, 0]}, [1 / 3, 2 / 3]),
        ({"response": [1, 5, 5], "prediction": [1, 2, 5], "gold": [1, 2, 3]}, [1 / 3, 2 / 3]),
    ],
    ids=["target or verdict", "targets", "unnamed", "unnamed verdicts", "verdicts", "outputs"],
)
def test_a_question_about_columns_is_answered_by_a_keyword(saved, columns, scores):
    run = saved(pd.DataFrame({"id": [1, 2, 3], **columns}))
    with pytest.raises(Question) as asked:
        benchmark(run)
    answers = [option.answer for option in asked.value.options[:2]]
    assert [float(benchmark(run, **x)["score"]) for x in answers] == pytest.approx(scores)
    assert [float(difference(run, run, **x)["score_b"]) for x in answers] == pytest.approx(scores)


def test_a_flag_that_goes_against_the_marks_is_not_taken_for_verdicts():
    assert marks({"output": [5, 6, 2], "target": [5, 6, 7], "is_hard": [0, 1, 1]})[1] == [1, 1, 0]


def test_too_many_subjects_are_refused_before_the_rest_is_read():
    sample = choice_samples()[0]
    log = lines({**sample, "doc_id": n, "doc": {"subject": f"s{n}"}} for n in range(1_001))
    with pytest.raises(InputError, match="limit of 1,000 subjects"):
        benchmark(log + b"[]\n")


def workbook(rows):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "table",
    [
        b"id,correct\nq1,right\nq2,wrong\nq3,right",
        b"My run\n\nID;Is Correct\n1;TRUE\n\n2;FALSE\n3;TRUE\n",
        b"id\tscore\n1\t1.0\n2\t0.0\n3\t1",
        b"id,gpt\n1,yes\n2,no\n3,yes",
        b"1\n0\n1",
        b"id,output,target,verdict\n1,9,1,C\n2,2,2,I\n3,9,3,C",
        b"target,id,output\n1,1,So 1\n2,2,So 3\n3,3,3.",
        b"output,target\nSo 1,1\nSo 3,2\n#### 3,3",
        b"id,correct\n1,1\n2,0\n3,1\nAverage,0.67",
        b"id,output,target\n1,So 10,1.0E+01\n2,So 3,2.5E+00\n3,3,3.0E+00",
        b"Question\tExpected\tChatGPT\nWhere?\tOslo\tOslo\nWho?\tAda\tBo\nWhat?\tTea\ttea",
        b"id,response,answer\n1,So 1,1.0\n2,So 3,2.0\n3,3,3.0",
        b"id,answer,correct\n1,Answer: A,A\n2,Answer: A,B\n3,Answer: C,C",
        b"id,output,target\n1,A,A\n2,(B),A\n3,The answer is E.,E",
        b'id,output,target\n1,nile.,Nile\n2,Po,Rhine\n3,NY,"[""New York"", ""NY""]"',
        lines({"id": n, "is_correct": n != 1} for n in range(3)),
        workbook([["id", "output", "target"], [1, "So 1", 1], [2, "So 3", 2], [3, 3, 3]]),
        pd.DataFrame({"id": [1, 2, 3], "correct": [True, False, True]}),
    ],
    ids=range(18),
)
def test_a_plain_table(table):
    assert marks(table)[1] == [1, 0, 1]


@pytest.mark.parametrize(
    ("outputs", "targets", "rule", "because"),
    [
        (["1", "2"], ["-1,000", "$2.5"], "gsm8k-flexible", "the targets are numbers"),
        (["Answer: A", "?"], ["A", "D"], "simple-evals", "the targets are letters"),
        (["A", "B"], ["A", "D"], "letter", "the targets are letters"),
        (["oslo", "b", "8"], ["Oslo", "Rome", "7"], "exact", "are text and numbers"),
    ],
)
def test_the_rule_is_picked_from_the_targets_and_named(outputs, targets, rule, because):
    e = benchmark({"output": outputs, "target": targets})
    assert e.settings["preset"] == rule
    assert because in e.stages[0].says


def test_a_table_keeps_its_models_apart_and_averages_its_repeats():
    table = b"model,id,correct\nx,1,1\nx,2,0\ny,1,1\ny,2,1\ny,2,0\ny,3,"
    assert marks(table) == ("", [1, 0])
    assert marks(table, filter="y") == ("", [1, 0.5])
    assert any(re.search(r"\b1 item.*no verdict.*“3”", x) for x in benchmark(table).notes)


def damaged(data):
    return data[:60] + bytes(20) + data[80:]


REFUSED = [
    (dumped({"results": {"gsm8k": {}}, "configs": {}}), "summary.*samples_….jsonl"),
    (dumped(inspect_log(None)), "summary.*whole .eval"),
    (inspect_archive(inspect_log([])), "summary.*whole .eval"),
    (dumped({"accuracy": 61.5}), "summary.*predictions/"),
    (b"dataset,version,metric,mode,llm\ngsm8k,1d7fe4,accuracy,gen,61.5", "summary.*predictions/"),
    (dumped(numbered({"prediction": "Up.", "gold": {"skill": "physics"}})), "no targets"),
    (dumped(numbered({"prediction": "Up."})), "no targets"),
    (b"id,output\n1,Up\n2,Down", "no targets"),
    (b"id,question,output\n1,Where?,Up\n2,Why?,Down", "no targets"),
    (b"id,subject,target\n1,law,A\n2,art,B", "no outputs"),
    (lines(choice_samples())[:-30], "Line 4 .*cut off"),
    (lines(choice_samples())[:90], "Line 1 .*cut off"),
    (lines({"id": n, "correct": 1} for n in range(3))[:-5], "Line 3 .*cut off"),
    (dumped(TWO_EPOCHS)[:-90], "cut off"),
    (lines(choice_samples()) + b"[]\n", "Row 5 .*sample"),
    (inspect_archive(TWO_EPOCHS)[:-50], "damaged"),
    (damaged(inspect_archive(TWO_EPOCHS)), "damaged"),
    (archive({"notes.txt": b"hello"}), "not an Inspect log"),
    (dumped(inspect_log([{"scores": {"match": {}}}])), "part is missing"),
    (dumped(inspect_log([inspect_sample(1, 7)])), "match.* scale"),
    (lines([{**gsm8k_samples()[0], "metrics": ["bleu"], "bleu": ["a", "b"]}]), "bleu.*/corpus"),
    (b"id,correct\n1,1\n2,0\n3,1\n4,often", "row 5 is “often”"),
    (b"id,score\n1,85\n2,90", "row 2 is “85”"),
    (b"question,answer,correct\nCold?,yes,yes\nOdd?,no,no", "“correct”.*target='correct'"),
    (lines({"id": x, "trial": 0, "stats": {"em": 1}} for x in "ab"), "nested records"),
    (b"", "empty"),
    ("no/such/run.jsonl", "Cannot read"),
    (7, "not int"),
]


@pytest.mark.parametrize(("source", "says"), REFUSED, ids=[says for _, says in REFUSED])
def test_what_is_no_run_gets_a_message(source, says):
    with pytest.raises(InputError, match=says):
        benchmark(source)


def test_an_archive_is_refused_by_its_unpacked_size_before_it_is_unpacked(monkeypatch):
    packed = archive({"header.json": b" " * 3 * 2**20})
    monkeypatch.setattr(limits, "JSON_BYTES", 2 * 2**20)
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(InputError, match=r"3 MB.*limit.* 2 MB"):
        benchmark(packed)


def test_the_limits_on_items_and_on_a_file(monkeypatch, tmp_path):
    with (tmp_path / "huge.jsonl").open("wb") as file:
        file.truncate(limits.RUN_BYTES + 1)
    with pytest.raises(InputError, match="limit of 1 GB"):
        benchmark(tmp_path / "huge.jsonl")
    monkeypatch.setattr(limits, "ROWS", 3)
    with pytest.raises(InputError, match="limit of 3 items"):
        benchmark(lines(choice_samples()))
