import io
import json
import re

import openpyxl
import pandas as pd
import pytest

from metrics import InputError, Question
from metrics.reading.matrices import is_matrix
from metrics.reading.tables import read_table
from tests.reading.reading import labels_in, scores_in

ACTUAL, SCORES = ["café", "thé", "café", "thé"], [0.95, 0.5, 0.25, 0.1]
FRAME = pd.DataFrame({"y_true": ACTUAL, "score": SCORES})
CLEAN = FRAME.to_csv(index=False, lineterminator="\n")


def workbook():
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Results")
    for row in [["Results"], [], ["y_true", "score"], *zip(ACTUAL, SCORES, strict=True)]:
        sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


SAVED = {
    "clean": CLEAN,
    "bom and crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "windows-1252": CLEAN.encode("cp1252"),
    "semicolons and decimal commas": FRAME.to_csv(index=False, sep=";", decimal=","),
    "the same, no header": FRAME.to_csv(index=False, sep=";", decimal=",", header=False),
    "quoted decimal commas": FRAME.to_csv(index=False, decimal=","),
    "spaces and decimal commas": FRAME.to_csv(index=False, sep=" ", decimal=",", header=False),
    "percentages": "Gold,Prob\ncafé,95%\nthé,50 %\ncafé,25%\nthé,10%",
    "titles and blanks": "Results, final\nby us\n\n" + CLEAN.replace("\nthé", "\n,\nthé"),
    "pandas index": FRAME.to_csv(),
    "index and no header": FRAME.to_csv(header=False),
    "unknown names": CLEAN.replace("y_true,score", "drink,belief"),
    "columns swapped": FRAME[["score", "y_true"]].to_csv(index=False),
    "letter case": CLEAN.replace("y_true", "Y True").replace("café,0.25", "Café ,0.25"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "markdown": FRAME.to_markdown(index=False),
    "json lines": FRAME.to_json(orient="records", lines=True),
    **{
        f"json {way}": FRAME.to_json(orient=way)
        for way in ("records", "columns", "split", "values")
    },
    "json lines under a comment": "# run 3\n" + FRAME.to_json(orient="records", lines=True),
    "json lists": json.dumps(FRAME.to_dict("list")),
    "python lists": f"y_true = {ACTUAL}\ny_score = {SCORES}",
    "two typed rows": "café thé café thé\n.95 .5 .25 .1",
    "workbook": workbook(),
    "comments": "# run 3, seed 1\n#by us\n" + CLEAN.replace("\nthé", "\n# next, a tea\nthé", 1),
    "numpy's header": "# y_true score\n" + FRAME.to_csv(index=False, sep=" ", header=False),
    "terminal colours": CLEAN.replace("café", "\x1b[1;32mcafé\x1b[0m"),
    "a printed dict": repr(FRAME.to_dict("list")),
    "printed records": repr(FRAME.to_dict("records")),
    "a script": f"import numpy as np\n# cases\ny_true = np.array({ACTUAL})  # gold\np = {SCORES}",
    "printed columns": f"y_true:\n{FRAME[['y_true']].values}\nscores:\n{FRAME[['score']].values}",
    "R vectors": f"actual <- c({str(ACTUAL)[1:-1]})\nscore <- c({str(SCORES)[1:-1]})",
    "tensors in cells": re.sub(r"0\.\d+", r"tensor(\g<0>)", CLEAN),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(way):
    read = scores_in(read_table(SAVED[way]))
    assert (read.actual, read.scores) == (ACTUAL, SCORES)
    assert read.notes[0].startswith("We read 4 rows")


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("label,score\n1,0.9\n\n0,high", "Row 4.*“high”.*number"),
        ("label,score\n1,0.9\n0,nan", "Row 3: “nan”"),
        ("label,score\n1,0.9\n0", "Row 3.*score.*missing"),
        ("label,score\n1,0.9\n,0.2", "Row 3 .*a label"),
        (",0.9\n1,0.8\n0,0.2", "Row 1 .*a label"),
        ("label,score\n1,0,9\n0,0,2", "Row 2 .*3 cells"),
        ("label;score\n1;1,234\n0;2", "thousands or decimals"),
        ("label,score\n1,90%\n0,20", "no % sign"),
        ('label,score\n"1,0.9\n0,0.2', "Row 2 .*quotation"),
        ("label,p0,p1\n1,0.1,0.9\n0,0.8,0.2", "score='p0'.*score='p1'"),
        ("label;score\n1;[0.1, 0.9]", "score.*each class"),
        ("label,score\n", "no rows"),
        (" \n", "empty"),
        ("y = [0] * 2 + [1]\nscore = [0.1, 0.2, 0.9]", "code.*list"),
        ("y = [0, 1, 1]\nscore = [0.1, 0.2", "cut off"),
        ("label,score\nPOS,0.99\nNEG,0.98\nPOS,0.9\nNEG,0.7", "confidence.* score='score'"),
        ('{"label": 1, "score": 0.5}\n{"label": 0,', "Line 2 .*JSON"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16), "is not text"),
        (b"PK\x03\x04junk", "no readable .xlsx"),
    ],
)
def test_a_fault_is_named(table, cause):
    with pytest.raises(InputError, match=cause):
        scores_in(read_table(table))


def test_none_is_a_label_and_na_is_asked_about():
    sheet = read_table("actual,predicted\nNone,NA\nnull,None\nNone,None")
    with pytest.raises(Question, match=r"row 2\b.* missing="):
        labels_in(sheet)
    kept = labels_in(sheet, missing="class")
    assert kept[:2] == (["None", "null", "None"], ["NA", "None", "None"])
    assert labels_in(sheet, missing="drop")[:2] == (["None"], ["None"])


def test_look_alikes_merge_with_a_note_unless_told_not_to():
    sheet = read_table("gold,pred\nSpam,spam\nspam ,spam\n1,1.0\n1,1")
    merged, apart = labels_in(sheet), labels_in(sheet, merge=False)
    assert merged.actual == merged.predicted == ["spam", "spam", "1", "1"]
    assert "Merged" in merged.notes[1]
    assert apart.actual == ["Spam", "spam ", "1", "1"]


def test_a_label_that_is_also_a_column_name_is_no_header():
    read = labels_in(read_table("gold,silver\nsilver,silver\ngold,gold\nbronze,gold"))
    assert read.actual == ["gold", "silver", "gold", "bronze"]


def test_the_guess_can_be_corrected():
    read = labels_in(read_table("label,predicted,v2\na,b,c"), predicted="v2")
    assert read.predicted == ["c"]


def test_a_frequency_table_counts_each_row_as_often_as_it_says():
    read = labels_in(read_table('"","Prediction","Reference","Freq"\n1,a,a,2\n2,a,b,1\n3,b,b,0'))
    assert (read.actual, read.predicted) == (["a", "a", "b"], ["a", "a", "a"])


def test_true_is_one_and_scores_are_no_labels():
    read = labels_in(read_table("actual,predicted\n1,True\n0,False\n1,False"))
    assert [a == p for a, p in zip(read.actual, read.predicted, strict=True)] == [True, True, False]
    with pytest.raises(InputError, match="Scores belong with thresholds"):
        labels_in(read_table("y_true,y_pred\n1,0.9\n0,0.2"))


def test_stray_quotation_marks_do_not_join_tsv_rows():
    assert len(read_table('candidate\treference\n"a\tb\nc\td\ne"\tf').numbers) == 3


@pytest.mark.parametrize("footer", [",\nAccuracy,75%", "TOTAL,4", "Total: 4,", "Sum,4\nMean,0.5"])
def test_a_row_of_totals_is_no_case(footer):
    read = labels_in(read_table(f"actual,predicted\na,a\na,b\nb,b\nb,b\n{footer}"))
    assert read[:2] == (list("aabb"), list("abbb"))
    assert "sums up the others" in read.notes[0]


def test_total_may_be_a_class_and_an_unknown_footer_is_asked_about():
    rows = "actual,predicted\nDate,Date\nTax,Date\nTax,Tax\n"
    assert labels_in(read_table(rows + "Total,Tax")).actual[-1] == "Total"
    with pytest.raises(Question, match="looks like a total"):
        labels_in(read_table(rows + "Gesamt,3"))
    with pytest.raises(Question, match="looks like a total"):
        labels_in(read_table("actual,predicted\n1,1\n1,0\n1,1\n0,0\n3,2"))


def test_a_rare_label_named_like_a_column_does_not_cut_off_the_rows_above():
    assert len(read_table("a,a\na,b\nb,b\nb,a\ntarget,a\na,a").numbers) == 6


@pytest.mark.parametrize(
    ("label", "encoding", "named"),
    [
        ("кот сидит на ковре", "cp1251", "Windows-1251"),
        ("今天天气很好", "gbk", "GB18030"),
        ("où est l’hôtel", "cp1252", "Windows-1252"),
    ],
)
def test_an_encoding_that_had_to_be_guessed_is_named(label, encoding, named):
    read = labels_in(read_table(f"actual,predicted\n{label},{label}".encode(encoding)))
    assert read.actual == [label]
    assert f"read as {named}" in read.notes[0]


def test_plain_ascii_is_never_taken_for_an_escaped_encoding():
    assert read_table(b"actual,predicted\nC+AGE-old,+ZeVnLIqe-").columns["actual"] == ["C+AGE-old"]


@pytest.mark.parametrize(
    "paste",
    [
        "array([0, 1, 2, 2])\narray([0, 2, 2, 1])",
        "[0 1 2 2]\n[0 2\n 2 1]",
        "y_pred = tensor([0, 2, 2, 1], device='cuda:0')\ny_true = array([0, 1, 2, 2])",
        ">>> y_pred\narray([0, 2, 2, 1])\n>>> y_true\narray([0, 1, 2, 2])",
        "y_pred = [0, 2, 2, 1]; y_true = [[0], [1], [2], [2]]",
        "y_true = 0, 1, 2, 2\ny_pred = 0, 2, 2, 1",
        "y_true = 0 1 2 2\ny_pred = 0 2 2 1",
        "Output(predictions=array([0, 2, 2, 1]), label_ids=array([0, 1, 2, 2]))",
        "['0' '1' '2' '2']\n['0' '2' '2' '1']",
    ],
)
def test_two_printed_arrays_are_two_columns(paste):
    assert not is_matrix(paste.encode())
    assert labels_in(read_table(paste))[:2] == (list("0122"), list("0221"))


def test_numbered_columns_are_a_header_where_no_row_is_like_them_and_otherwise_a_question():
    assert scores_in(read_table("0,1\n1,0.9\n0,0.2\n1,0.4")).scores == [0.9, 0.2, 0.4]
    with pytest.raises(Question, match=r"header=True.*header=False"):
        read_table("0,1\n1,1\n0,0\n1,0")
    assert labels_in(read_table("0,1\n1,1\n0,0\n1,0", header=True)).actual == list("101")
