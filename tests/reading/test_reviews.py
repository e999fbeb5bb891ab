from fractions import Fraction

import pytest

import metrics
from metrics import InputError
from metrics.reading.reviews import read_reviews
from metrics.reading.tables import read_table


def scored(text, **settings):
    return metrics.aspects(**read_reviews(read_table(text)).arguments, **settings)


def gold_of(text):
    return [sorted(map(str, labels)) for labels in scored(text).detail.judged.answers.gold]


@pytest.mark.parametrize(
    "cell",
    [
        "soup+; wine list-",
        "soup +; wine list −",
        "soup + wine list -",
        "+soup; -wine list",
        "soup (+), wine list (-)",
        "soup - positive, wine list - negative",
        "soup#positive|wine list#negative",
        "(soup, positive); (wine list, negative)",
        "[(soup, positive), (wine list, negative)]",
        "[('soup', 'positive'), ('wine list', 'negative')]",
        "(('soup', 'POS'), ('wine list', 'NEG'))",
        "[('soup', 1), ('wine list', -1)]",
        '[["soup", "positive"], ["wine list", "negative"]]',
        "[('soup', 'lovely', 'positive'), ('wine list', 'dull', 'negative')]",
        "{('soup', 'positive'), ('wine list', 'negative')}",
        "{'soup': 'positive', 'wine list': 'negative', 'price': None}",
        '[{"aspect": "soup", "sentiment": "positive"}, {"polarity": "-", "term": "wine list"}]',
        '{"aspects": [{"aspect": "soup", "polarity": "pos"}, {"wine list": "neg"}]}',
        "['soup+' 'wine list-']",
        "array(['soup+', 'wine list-'], dtype=object)",
    ],
)
def test_a_cell_reads_the_same_however_it_was_printed(cell):
    assert gold_of(f"gold\tpredicted\n{cell}\tsoup+") == [["soup: positive", "wine list: negative"]]


def test_python_takes_the_same_shapes():
    e = metrics.aspects([[("soup", "positive")], {"tea": "negative"}], [["soup+"], ("tea", "neg")])
    assert e["pair_f1"].value == 1


@pytest.mark.parametrize("none", ["N/A", "n/a", "NA", "nan", "#N/A", "[]", "set()", "{}", "[None]"])
def test_a_missing_value_is_no_aspect(none):
    rows = ["a+\ta+", "b+\t" + none, *[f"{none}\t{none}"] * 3]
    # One found and one missed: 2 / (2 + 1).
    assert scored("\n".join(["gold\tpredicted", *rows]))["aspect_f1"].value == Fraction(2, 3)


def test_a_row_of_two_empty_cells_is_a_true_negative():
    assert gold_of("gold,predicted\n,\na,a\n\n,\nb,\n,") == [[], ["a"], [], ["b"], []]
    assert len(gold_of("text,gold,predicted\nx,a,a\n,,\ny,,")) == 2


@pytest.mark.parametrize("copies", [1, 3])
@pytest.mark.parametrize("between", ["; ", ";"])
def test_a_semicolon_between_labels_does_not_part_the_columns(copies, between):
    text = f"Sharp screen,screen+{between}battery-,screen+\n" * copies
    assert gold_of(text) == [["battery: negative", "screen: positive"]] * copies


def test_rows_of_ones_and_zeros_are_sets_of_labels():
    e = scored("y_true;y_pred\n[1, 0, 1];[1, 0, 0]\n[0, 1, 0];[0, 1, 0]")
    assert (e["aspect_precision"].value, e["aspect_recall"].value) == (1, Fraction(2, 3))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Nice, but slow,speed-,", "Row 3 .*too many.*“but slow”"),
        ("Nice, but slow,speed-,speed-", "Row 3 .*4 cells"),
        ("x,\"[('a', 'positive']\",a+", "not a valid one"),
    ],
)
def test_a_shifted_or_broken_cell_is_named(row, cause):
    with pytest.raises(InputError, match=cause):
        scored(f"text,gold,predicted\nFine,a+,a+\n{row}")


def test_a_stray_separator_at_the_end_of_a_row_is_harmless():
    assert gold_of("text,gold,predicted\nx,a+,a+\ny,b-,,") == [["a: positive"], ["b: negative"]]


@pytest.mark.parametrize(("typed", "clean"), [("0,7", "0.7"), ("0,7,0,85", "0.7 0.85")])
def test_a_reference_score_may_have_a_decimal_comma(typed, clean):
    def overall(scores):
        both = {"aspect_references": scores, "sentiment_references": scores}
        return metrics.aspects([["a+"]], [["a+"]], **both).settings

    assert overall(typed) == overall(clean)
