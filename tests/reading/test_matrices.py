import pytest
from sklearn.metrics import classification_report

from metrics import InputError
from metrics.reading.matrices import binary_counts, is_matrix, read_matrix

CARET = """Confusion Matrix and Statistics

          Reference
Prediction  0  1
         0 45 10
         1  5 40

               Accuracy : 0.85
                 95% CI : (0.7647, 0.9135)
       'Positive' Class : 0"""
REPORT = classification_report([0] * 50 + [1] * 50, [0] * 45 + [1] * 5 + [0] * 10 + [1] * 40)
PASTES = [
    "[[45  5]\n [10 40]]",
    "array([[45,  5],\n       [10, 40]], dtype=int64)",
    "tensor([[45., 5.], [10., 40.]])",
    "[45  5 10 40]",
    "(np.int64(45), np.int64(5), np.int64(10), np.int64(40))",
    "45\t5\n10\t40",
    "45,5\n10,40",
    "45 5; 10 40",
    "Confusion matrix:\n45 5\n10 40",
    "     [,1] [,2]\n[1,]   45    5\n[2,]   10   40",
    "pred     0   1  All\nactual\n0       45   5   50\n1       10  40   50\nAll     55  45  100",
    "actual 0 1\npred\n0 45 10\n1 5 40",
    "    0   1\n0  45   5\n1  10  40",
    ",0,1\n0,45,5\n1,10,40",
    "\t1\t0\n0\t5\t45\n1\t40\t10",
    "| | Predicted 0 | Predicted 1 |\n|---|---|---|\n| **Actual 0** | 45 | 5 |\n| **Actual "
    "1** | 10 | 40 |",
    "             Actual 0  Actual 1\nPredicted 0  45  10\nPredicted 1  5  40",
    "actual\\predicted\t0\t1\n0\t45\t5\n1\t10\t40",
    "Out[5]: array([[45,  5],\n       [10, 40]])",
    "In [5]: confusion_matrix(y, p)\nOut[5]:\narray([[45,  5],\n       [10, 40]])",
    "tf.Tensor(\n[[45  5]\n [10 40]], shape=(2, 2), dtype=int32)",
    "<tf.Tensor: shape=(2, 2), dtype=int32, numpy=\narray([[45,  5],\n [10, 40]], dtype=int32)>",
    "Random Forest\n[[45  5]\n [10 40]]",
    "Fold (3)\n[[45  5]\n [10 40]]",
    "    1   0\n[[40 10]\n [ 5 45]]",
    "rows = predicted, columns = actual\n[[45 10]\n [ 5 40]]",
    "Rows are actual\n[[45  5]\n [10 40]]",
    "Actual\n[[45 10]\n [ 5 40]]",
    "  a  b   <-- classified as\n 40 10 |  a = 1\n  5 45 |  b = 0",
    "predict   0   1\nreal\n0  45   5\n1  10  40",
    "real   0   1\nguess\n0  45  10\n1   5  40",
    "OOB error: 15%\nConfusion matrix:\n   0  1 class.error\n0 45  5  0.1000\n1 10 40  0.2000",
    "TP FP FN TN\n40 5 10 45",
    "fn,tn,fp,tp\n10,45,5,40",
    "   TP  TN  FP  FN\n0  40  45   5  10",
    "| model | TP | FN | FP | TN | F1 |\n|---|---|\n| v2 | 40 | 10 | 5 | 45 | 0.84 |",
    "TP=40, FP=5, FN=10, TN=45",
    "{'tp': 40, 'tn': 45, 'fp': 5, 'fn': 10}",
    "tp, fn, fp, tn = 40, 10, 5, 45",
    "True Positives (TP): 40\nFalse Positives: 5\nFalse Negatives (FN): 10\nTrue Negatives: 45",
    "[[TN FP]\n [FN TP]]\n[[45  5]\n [10 40]]",
    f"[[45  5]\n [10 40]]\n{REPORT}",
    f"Classification report:\n{REPORT}\nConfusion matrix:\n[[45  5]\n [10 40]]",
    f"[[45 10]\n [ 5 40]]\n{REPORT}",
    "# fold 3, seed 1\n45 5\n10 40\n# done",
    "# rows = predicted\n[[45 10]\n [ 5 40]]",
    "\x1b[1m[[45  5]\n [10 40]]\x1b[0m",
    CARET,
    "\n".join(f"## {line}" for line in CARET.split("\n")),
]


@pytest.mark.parametrize("paste", PASTES)
def test_every_paste_is_the_same_data(paste):
    assert binary_counts(read_matrix(paste), "1") == {"tp": 40, "fp": 5, "fn": 10, "tn": 45}


def test_caret_names_its_positive_class_and_its_axes():
    matrix = read_matrix(CARET)
    assert matrix.positive == "0"
    assert "rows are predicted" in matrix.how


def test_a_crosstab_without_a_never_predicted_column():
    matrix = read_matrix("pred  a  b\ntrue\na  1  2\nb  3  4\nc  5  6")
    assert (matrix.labels, matrix.rows) == (list("abc"), [[1, 2, 0], [3, 4, 0], [5, 6, 0]])


def test_thousands_separators():
    assert read_matrix("1,000 20\n3 4,500").rows == [[1000, 20], [3, 4500]]


@pytest.mark.parametrize(
    ("paste", "cause"),
    [
        ("[[0.9 0.1]\n [0.2 0.8]]", "shares, not counts"),
        ("[[1. 0.]\n [0. 1.]]", "shares, not counts"),
        ("90%\t10%\n20%\t80%", "shares, not counts"),
        ("[[1 2 ... 3]\n [4 5 ... 6]]", "some counts are missing"),
        (classification_report([0, 1], [0, 1]), "classification_report"),
        (f"[[1 2]\n [3 4]]\n{REPORT}", "not.*support"),
        ("1 2 3\n4 5 9\n5 7 12", "Are they totals"),
        ("[[1 2 3]\n [4 5 6]]", "square"),
        ("[[1 -2]\n [4 5]]", "negative"),
        ("x a b All\na 1 2 9\nb 3 4 7", "do not add up"),
        ("[[1 0]\n [0 1]\n [1 0]]", "one-hot"),
        ("TP FP FN TN\n1 2 3 4\n5 6 7 8", "one count for each"),
        ("hello", "matrix"),
    ],
)
def test_what_cannot_be_counts_is_declined_with_the_reason(paste, cause):
    with pytest.raises(InputError, match=cause):
        read_matrix(paste)


def test_an_excel_pivot_table_with_a_blank_for_zero():
    paste = (
        "Count\tColumn Labels\t\t\nRow Labels\ta\tb\tGrand Total\n"
        "a\t5\t\t5\nb\t2\t7\t9\nGrand Total\t7\t7\t14"
    )
    assert read_matrix(paste).rows == [[5, 0], [2, 7]]


@pytest.mark.parametrize(
    ("no", "yes"),
    [
        ("FALSE", "TRUE"),
        ("True", "False"),
        ("not spam", "spam"),
        ("Class 1", "Class 2"),
        ("fake", "real"),
    ],
)
@pytest.mark.parametrize("mark", ["", "## "])
def test_caret_with_any_class_names(no, yes, mark):
    lines = [
        "          Reference",
        f"Prediction {no} {yes}",
        f"{no:>10} {45:>{len(no)}} {10:>{len(yes)}}",
        f"{yes:>10} {5:>{len(no)}} {40:>{len(yes)}}",
    ]
    matrix = read_matrix("\n".join(mark + line for line in lines))
    assert (matrix.labels, matrix.rows) == ([no, yes], [[45, 5], [10, 40]])


@pytest.mark.parametrize(
    "paste",
    [
        "  spam ham\n[[40 10]\n [ 5 45]]",
        "labels = ['spam', 'ham']\n[[40 10]\n [ 5 45]]",
        "Confusion matrix\nspam, ham\narray([[40, 10],\n [5, 45]])",
        "spam [[40 10]\nham   [ 5 45]]",
        "      ham spam\nspam [10 40]\nham  [45  5]",
        "actual_spam actual_ham\n[[40  5]\n [10 45]]",
        "spam ham\n40 10\n5 45",
    ],
)
def test_names_typed_around_the_counts(paste):
    matrix = read_matrix(paste)
    assert (matrix.labels, matrix.rows) == (["spam", "ham"], [[40, 10], [5, 45]])


def test_two_rows_of_labels_under_a_header_are_no_matrix():
    assert not is_matrix(b"y_true,y_pred\n1,0\n0,0")
    assert is_matrix(b"ham,spam\n12,0\n3,9")


def test_unlabelled_sums_are_totals_or_a_class_as_answered():
    assert read_matrix("1 2 3\n4 5 9\n5 7 12", totals=True).rows == [[1, 2], [4, 5]]
    assert len(read_matrix("1 2 3\n4 5 9\n5 7 12", totals=False).rows) == 3


def test_a_report_names_the_classes_of_its_matrix():
    report = classification_report(["no fraud", "theft", "theft"], ["no fraud"] * 2 + ["theft"])
    paste = f"{report}\n[[1 0]\n [1 1]]"
    assert is_matrix(paste.encode())
    assert read_matrix(paste).labels == ["no fraud", "theft"]
