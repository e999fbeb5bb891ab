import json

import pytest

from metrics import InputError
from metrics.reading.tagged import read_tag_table, read_tagged
from metrics.registry import RECORDS

WORDS = [["Ana", ",", '"'], ["#", "Rome"]]
GOLD = [["B-PER", "O", "O"], ["O", "B-LOC"]]
GUESS = [["B-PER", "I-PER", "O"], ["O", "B-ORG"]]
SENTENCES = list(zip(WORDS, GOLD, GUESS, strict=True))


def lines(pattern, between="\n\n"):
    return between.join(
        "\n".join(pattern.format(*row, n=n) for row in zip(*sentence, strict=True))
        for n, sentence in enumerate(SENTENCES)
    )


FORMS = {
    "conlleval": lines("{0} NN {1} {2}"),
    "chunks before the tags": lines("{0} NN B-NP {1} {2}"),
    "tabs and Windows line ends": lines("{0}\t{1}\t{2}").replace("\n", "\r\n"),
    "documents": "-DOCSTART- -X- O O\n\n" + lines("{0} NN {1} {2}", "\n\n-DOCSTART- O\n\n"),
    "comments": "# id = 1\n" + lines("{0} {1} {2}", "\n\n# id = 2\n"),
    "a header, predictions first": "word pred gold\n" + lines("{0} {2} {1}"),
    "a CSV with blank rows": "gold,predicted\n" + lines("{1},{2}", "\n,\n"),
    "a CSV with sentence numbers": "sentence_id,gold,predicted\n" + lines("{n},{1},{2}", "\n"),
    "sentence numbers and stray blank rows": "sent_id,gold,pred\n" + lines("{n},{1},{2}\n,,"),
    "a sentence to a row": "gold,predicted\nB-PER O O,B-PER I-PER O\nO B-LOC,O B-ORG",
    "Python lists": f"y_pred = {GUESS}\ny_true = {GOLD}",
    "lists without names": f"{GOLD}\n{GUESS}",
    "JSON": json.dumps({"tokens": WORDS, "labels": GOLD, "predictions": GUESS}),
    "JSON Lines": "\n".join(
        json.dumps({"tokens": w, "ner_tags": g, "pred": p}) for w, g, p in SENTENCES
    ),
}


def read(text, **chosen):
    return read_tagged(read_tag_table(text.encode()), **chosen)


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_tags(form):
    tags, _ = read(FORMS[form])
    assert (tags["actual"], tags["predicted"]) == (GOLD, GUESS)
    assert tags.get("tokens") == (WORDS if "Rome" in FORMS[form] else None)


@pytest.mark.parametrize("form", FORMS)
def test_the_classes_reader_sends_each_form_here(form):
    with pytest.raises(InputError, match="Entities page"):
        RECORDS["classes"].source.read(FORMS[form].encode())


@pytest.mark.parametrize("text", ["B-A O O\nB-A I-A O", "['B-A', 'O', 'O']\n['B-A', 'I-A', 'O']"])
def test_one_sentence_on_two_lines(text):
    assert read(text)[0] == {"actual": [["B-A", "O", "O"]], "predicted": [["B-A", "I-A", "O"]]}


def test_columns_can_be_swapped():
    tags, _ = read(FORMS["conlleval"], actual="column 4", predicted="column 3")
    assert (tags["actual"], tags["predicted"]) == (GUESS, GOLD)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("a O O\nb O O\n\nc B-A\nd O O", r"Line 4\b.*sentence 2\b.* 2 columns"),
        ("a = [['O'], ['O']]\nb = [['O'], ['O'", "cut off"),
        ("a B-A\nb O\nc O", "two columns.*tags"),
        ("a = [['O'], ['O']]\nb = [['O']]", "“a” has 2, “b” has 1"),
        ("word bert rater\na B-A O\nb O O", "actual='bert'.*actual='rater'"),
        ("Oslo NNP B-NP B-LOC\nis VBZ B-VP O", "no predicted tags"),
    ],
)
def test_a_fault_is_named(text, says):
    with pytest.raises(InputError, match=says):
        read(text)
