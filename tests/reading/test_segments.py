import io
import json
import zipfile

import openpyxl
import pytest

from metrics import InputError
from metrics.reading.segments import read_aligned, read_segments
from metrics.reading.tables import read_table

OURS = ["the ferry left at nine", "she planted beans", "we waited an hour"]
THEIRS = ["the ferry left at ten", "she planted green beans", "we waited for an hour"]
CLEAN = OURS, [[text] for text in THEIRS]
LOG = "".join(
    f"S-{n}\tquelle\nT-{n}\t{THEIRS[n]}\nH-{n}\t-0.5\tpie@@ ces\n"
    f"D-{n}\t-0.5\t{OURS[n]}\nP-{n}\t-1 -2\n"
    for n in (2, 0, 1)
)


def lines(texts, prefix="", suffix=""):
    return "".join(f"{prefix.format(n)}{text}{suffix.format(n)}\n" for n, text in enumerate(texts))


def backwards(text):
    return "".join(reversed(text.splitlines(keepends=True)))


def records(key, texts):
    return lines([json.dumps({"id": n, key: text}) for n, text in enumerate(texts)])


def grep(kind):
    return lines([line for line in LOG.split("\n") if line.startswith(kind)])


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("predict", "label"),
        ("System output", "Human translation"),
        ("generated_summary", "summary"),
        ("summary", "gold_summary"),
        ("output", "expected_output"),
        ("prediction", "output"),
        ("Model response", "Reference answer"),
        ("Our best system", "Old gold one"),
    ],
)
def test_names_decide_in_either_order(ours, theirs):
    rows = [(ours, theirs), *zip(OURS, THEIRS, strict=True)]
    for order in 1, -1:
        text = lines([",".join(row[::order]) for row in rows])
        assert read_segments(read_table(text))[:2] == CLEAN


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (lines(OURS) + "\n", lines(THEIRS)),
        (lines(OURS), lines(THEIRS) + " \n\n"),
        (lines(OURS) + "\n", lines(THEIRS) + "\n"),
        (lines(["Generated text", *OURS]), lines(["target", *THEIRS])),
        (grep("D"), grep("T")),
        (grep("D"), lines(THEIRS)),
        (LOG, LOG),
        ("# system A\n" + lines(OURS), lines(THEIRS)),
        (backwards(lines(OURS, "clip{}.wav\t")), lines(THEIRS, "clip{}.wav\t")),
        (backwards(lines(OURS, "700{} ")), lines(THEIRS, "700{} ")),
        (lines(OURS, "{},"), lines(THEIRS, "{},")),
        (lines(OURS, "utt{} "), lines(THEIRS, "utt{} ")),
        (backwards(lines(OURS, "spk_{}\t")), lines(THEIRS, "spk_{} ")),
        (backwards(lines(OURS, "", " (a-{})")), lines(THEIRS, "", " (a-{})")),
        (backwards(records("x", OURS)), records("text", THEIRS)),
        ("id,prediction\n" + backwards(lines(OURS, "{},")), "id,target\n" + lines(THEIRS, "{},")),
        (lines(OURS, "\x1b[32m", "\x1b[0m"), lines(THEIRS)),
        (json.dumps(OURS, indent=2), repr(THEIRS)),
        (records("generated_text", OURS), records("text", THEIRS)),
        (records("x", OURS), lines(THEIRS)),
    ],
)
def test_aligned_texts_read_the_same(ours, theirs):
    assert read_aligned(ours, [theirs])[:2] == CLEAN


def test_short_names_above_sentences_are_a_header():
    rows = ["Ours,Theirs", *map(",".join, zip(THEIRS, THEIRS, strict=True))]
    assert read_segments(read_table(lines(rows))).candidates == THEIRS


def test_a_first_sentence_with_a_heading_in_it_is_a_segment():
    assert len(read_aligned("True, he said.\nb", ["True, she said.\nb"]).candidates) == 2


def test_a_whole_fairseq_log_is_a_table():
    assert read_segments(read_table(f"INFO | loading\n{LOG}Generate test: BLEU4"))[:2] == CLEAN


def test_an_empty_last_candidate_keeps_its_place():
    assert read_aligned("a\n\n", ["a\nb\n"]).candidates == ["a", ""]


@pytest.mark.parametrize(
    ("ours", "theirs", "cause"),
    [
        (lines(OURS[:2]), lines(THEIRS), r"2 lines.*reference 1\D*3\b"),
        (lines(["prediction", *OURS]), lines(THEIRS), "“prediction”.*header"),
        (lines(["reference", *THEIRS]), lines(["candidate", *OURS]), "Swap"),
        (lines(["GPT-4 answer", *OURS]), lines(["gold", *THEIRS]), "table headers"),
        (lines(OURS, "-0.5{}\t"), lines(THEIRS), "or a score"),
        ('{"x": "a", "z": "b"}', "a", "JSON records"),
        (grep("T"), grep("D"), "Swap"),
        (
            lines(OURS, "u{} "),
            lines([*THEIRS, "more"], "u{} "),
            "“u3”.*reference 1.*missing",
        ),
        (lines(OURS, "u{} ") + "u1 again", lines(THEIRS, "u{} "), "“u1” is repeated"),
        ("WEBVTT\n\n00:01.000 --> 00:02.000\nhello", "hello", "subtitles"),
        ("[00:00.000 --> 00:02.000] hello", "hello", "timestamps"),
        (grep("D"), grep("T-0"), "Segment 1 .*no reference"),
    ],
)
def test_what_would_be_scored_as_words_is_named(ours, theirs, cause):
    with pytest.raises(InputError, match=cause):
        read_aligned(ours, [theirs])


def test_a_record_without_its_candidate_is_named():
    records = '{"candidate": "a", "reference": "a"}\n{"error": "timeout", "reference": "b"}'
    with pytest.raises(InputError, match=r"Row 2 .*key “candidate”"):
        read_segments(read_table(records))


def workbook(*rows, edits=()):
    book = openpyxl.Workbook()
    for row in [["candidate", "reference", "check"], *rows]:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(edited := io.BytesIO(), "w") as target:
        for name in source.namelist():
            part = source.read(name)
            for old, new in edits:
                part = part.replace(old, new)
            target.writestr(name, part)
    return read_table(edited.getvalue())


def cached(value):
    return [(empty, b"<v>%s</v>" % value) for empty in (b"<v></v>", b"<v />", b"<v/>")]


def test_a_workbook_spells_a_carriage_return():
    assert read_segments(workbook(["a_x000D_\nb", "a b"])).candidates == ["a\nb"]


@pytest.mark.parametrize("edits", [[], cached(b"0")])
def test_a_formula_that_was_never_calculated_is_named_if_it_is_needed(edits):
    with pytest.raises(InputError, match=r"Row 2 .*“candidate”.*formula.*“=LOWER"):
        read_segments(workbook(["=LOWER(B2)", "A"], edits=edits))
    assert read_segments(workbook(["a", "a", "=A2=B2"], edits=edits)).candidates == ["a"]


def test_a_formula_that_came_to_zero_is_a_value():
    calculated = [*cached(b"0"), (b'fullCalcOnLoad="1"', b"")]
    assert read_segments(workbook(["=1-1", "0"], edits=calculated)).candidates == ["0"]
