import re

import pytest

from metrics import InputError
from metrics.reading.trec import read_qrels, read_search_run

RUN = "7 Q0 a 2 1.5 mine\n8 Q0 a 1 -2 mine\n7 Q0 b 1 0.25 mine\n"


@pytest.mark.parametrize(
    "source",
    [
        RUN,
        RUN.replace(" ", "\t").replace("\n", "\r\n").encode("utf-16"),
        RUN.replace(" ", ","),
        RUN.replace(" ", ";").replace(".", ","),
        RUN.replace(" mine", ""),
        re.sub(r"\S+", r'"\g<0>"', RUN),
        f"# made up\n\n{RUN}\n# the end",
        f"```\n{RUN}```",
        f"qid Q0 docno rank score tag\n{RUN}",
        "score,doc_id,query_id\n1.5,a,7\n-2,a,8\n0.25,b,7",
        "7 a 1.5\n8 a -2\n7 b 0.25",
        '{"7": {"a": 1.5, "b": 0.25}, "8": {"a": -2}}',
        "run = {7: {'a': 1.5, 'b': np.float32(0.25)}, 8: {'a': -2}}",
    ],
)
def test_a_run_however_it_was_saved(source):
    assert read_search_run(source, []) == {"7": {"a": 1.5, "b": 0.25}, "8": {"a": -2}}


@pytest.mark.parametrize(
    "source",
    [
        "7 0 a 2\n7 0 b -1\n7 0 a 2",
        "7 a 2.0\n7 b -1",
        "query-id\tcorpus-id\tscore\n7\ta\t2\n7\tb\t-1",
        '{"7": {"a": 2, "b": -1}}',
    ],
)
def test_judgments(source):
    assert read_qrels(source, []) == {"7": {"a": 2, "b": -1}}


@pytest.mark.parametrize("source", ["7 a 1\n7 b 2", "7 a 0\n7 b 1", "qid,pid,rank\n7,b,5\n7,a,2"])
def test_a_lower_rank_is_a_higher_score(source):
    scores = read_search_run(source, [])["7"]
    assert scores["a"] > scores["b"]


@pytest.mark.parametrize(
    ("read", "source", "says"),
    [
        (read_search_run, " \n", r"\brun\b.*empty"),
        (read_search_run, "7 a", "“query Q0 document rank score tag”"),
        (read_search_run, "7 a 1\n7 b 1", "rank.*score.*grade"),
        (read_search_run, "7 a 2\n7 b 1", "rank.*score.*grade"),
        (read_search_run, '{"7": ["a"]}', "JSON object"),
        (read_search_run, RUN + "7 Q0 c 3", "Line 4 .*4 fields"),
        (read_search_run, RUN + "7 Q0 c 3 nan mine", "Line 4.*score.*number"),
        (read_search_run, RUN + "7 Q0 a 2 1.5 mine", "Line 4 .*“a”.*“7”.*(second|twice)"),
        (read_search_run, "7 Q0 a 1 1 x\n" * 1_000_001, "1,000,001 lines.* 1,000,000"),
        (read_qrels, "7 0 a 1\n7 0 a 0", "qrels.*Line 2 .*“a”"),
        (read_qrels, "7 0 a 0.5", "Line 1.*grade.*whole"),
        (read_qrels, RUN, "like.* a run"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_its_cause(read, source, says):
    with pytest.raises(InputError, match=says):
        read(source, [])
