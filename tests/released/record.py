"""How e527030.json was made, from what the user docs of that release show.

In a checkout of that commit, with this folder copied in: python -m tests.released.record
a55bc02.json holds only what users may have stored with that earlier release.
"""

import json
import re
import subprocess
import sys
from unittest import mock
from urllib.parse import urlencode

from tests.released import observe
from ui.catalog import catalog
from ui.course import FOLDER, read_lesson

RELEASE = "e527030"
DOCS = "\n".join(
    path.read_text(encoding="utf-8")
    for path in [observe.ROOT / "README.md", *sorted((observe.ROOT / "docs").glob("*.md"))]
    if path.name != "architecture.md"
)
PAIR = "'The cats sat on the mat.', ['The cat is on the mat.', 'a cat sat on a mat']"
TEST_SET = "['a b c d e', 'x y z w'], [['a b c d f'], ['x y z w v']]"
BOARD = "{'A': [80, 60, 50, 50, 50, 900, 50, 50, 70], 'B': [70, 70, 55, 45, 50, 800, 60, 50, 60]}"
SAMPLES = "assets/samples"
CALLS = [
    "counts(tp=40, fp=5, fn=10, tn=45, beta=2)",
    "counts(tp=0, fp=0, fn=10, tn=990)",
    "classes(list('aabbc'), list('abbbb'), zero_division=1)",
    "classes(matrix=[[88, 1, 1], [4, 2, 0], [3, 0, 1]], labels=['ok', 'spam', 'scam'])",
    "thresholds(list('abaab'), [0.9, 0.8, 0.7, 0.3, 0.1], at=0.7, positive='a')",
    "thresholds([1, 0, 1, 1, 0], [0.9, 0.8, 0.7, 0.3, 0.1])",
    "aspects([['a+', 'b-'], ['a0'], []], [['a+', 'c-'], ['a-'], []], wrong_label='fp+fn')",
    "aspects([['a+', 'b-'], ['a0']], [['a+', 'c-'], ['a-']], method='none', weight=0.5)",
    "entities([['B-PER', 'I-PER', 'O', 'B-LOC']], [['B-PER', 'O', 'O', 'I-LOC']], strict=True)",
    "ranking([0, 3, 1], judged=[3, 2, 1], k=2, gain='exponential', discount='textbook')",
    "mean_ranking({'q': {'a': 2, 'b': 1}}, {'q': {'b': 1}, 'r': {'c': 1}})",
    "mean_ranking({'q': {'a': 2, 'b': 1}}, {'q': {'b': 1}, 'r': {'c': 1}}, k=1, complete=True)",
    f"bleu({PAIR}, max_order=3)",
    f"bleu({PAIR}, preset='sacrebleu-sentence', lowercase=True)",
    f"corpus_bleu({TEST_SET}, smoothing='floor')",
    f"corpus({TEST_SET}, rouge_preset='rouge-score', rouge_stem=True, max_order=2)",
    *(f"rouge({PAIR}, variant={variant!r})" for variant in (2, "L", "Lsum", "W", "SU4")),
    f"chrf({PAIR}, word_order=2)",
    f"corpus_chrf({TEST_SET})",
    "wer('Please burn the light.', 'please turn the light off', lowercase=True)",
    "wer('hello world', 'hello\\nworld')",
    f"corpus_wer({TEST_SET})",
    "compare(['a b c d e', 'e d c b a'], 'a b c d f')",
    f"benchmark('{SAMPLES}/run.csv', preset='gsm8k-strict')",
    "benchmark({'id': [1, 2, 3, 4], 'verdict': [1, 1, 0, 1]})",
    "interval(correct=81, n=100, confidence=0.9)",
    "paired(both=74, only_a=7, only_b=10, neither=9, tries=2)",
    f"difference('{SAMPLES}/run_a.csv', '{SAMPLES}/run_b.csv')",
    f"corpus_difference(['a b c d f', 'x y z'], {TEST_SET}, metric='wer', resamples=200)",
    "perplexity(probabilities=[[0.5, 0.25], [0.1]])",
    "perplexity(logprobs=[-1, -3], tokens=['a', 'b'], base=2)",
    "ngram_perplexity(['a b', 'a c'], 'a b c', order=2, k=0.5, preset='nltk')",
    "multiple_choice(['no', 'certainly'], [-2, -3], gold='B')",
    "circular_choice(['whale', 'shark', 'trout'], ['A', 'C', 'B'], gold='A')",
    "extract_answer('So it is 18.', '18')",
    "exact_match('in the old town', ['old town', 'town'])",
    "pass_at_k(n=10, c=2, k=5)",
    f"leaderboard_average({BOARD}, benchmarks=['MMBench', 'OCRBench'], sizes='1000')",
]
FOUR = "counts(tp=40, fp=5, fn=10, tn=45)"
ATTRIBUTES = {
    FOUR: "summary stages reading steps signature",
    f"{FOUR}['f1']": "value defined",
    f"why('0.8444', {FOUR})": "kind verdict tried notes causes untried",
    f"why('0.8444', {FOUR}).causes[0]": "description mechanism value settings ways",
    "practice.mark('3/4', practice.exercise('counts', 2, level=2))": "verdict causes",
    "practice.sheet('bleu', first=11, count=5, key=True, level=2)": "title",
}
COMMANDS = [
    *(
        re.sub(r" --format \w+", "", command)
        for block in re.findall(r"(?s)```sh\n(.*?)```", DOCS)
        for command in re.findall(r"(?m)^metric-explainer (.*)", block)
    ),
    "counts --tp 0 --fp 0 --fn 10 --tn 990 --why 250 --result f1 --thorough",
    f"classes {SAMPLES}/labels.csv --no-merge --as-classes",
    f"aspects {SAMPLES}/reviews.csv --no-group --no-sentiments --method none",
    f"entities {SAMPLES}/tags.txt --actual predicted --predicted gold",
    f"corpus {SAMPLES}/segments.jsonl --metric bleu",
    f"leaderboard-average {SAMPLES}/leaderboard.csv --sizes 1000,MMMU=900",
]
LINKS = [
    *(link[1:] for link in re.findall(r"\(http://127\.0\.0\.1:8501(/\w[^)]+)\)", DOCS)),
    "counts?matrix=pred+a+b%0Aactual%0Aa+1+2%0Ab+3+4&positive_class=a",
    "thresholds?source=own&at=40&positive=a&table=label,score%0Aa,90%0Ab,50%0Aa,40%0Ab,10",
    "classes?source=grid&origin=labels&table=actual,predicted%0Aa,a%0Ab,a%0Ab,b&merge=false",
    "entities?words=a+b&gold_tags=B-X+O&predicted_tags=B-X+B-Y&strict=true",
    "ranking?grades=0+2+1&missed=1+1&k=2&gain=exponential",
    "ranking?source=run&run=q+Q0+a+1+2+t&qrels=q+0+a+1%0Ar+0+b+1&complete=false",
    "wer?candidate=a+b&reference=a%0Ab&any_whitespace=false",
    "chrf?candidate=she+paints&reference=she+painted&word_order=2",
    "counts?tp=1&plan=medical-test,counts:7,wer:3:2",
]
EXERCISES = [*range(1, 11), 100, 1234, 9999]


def is_documented(name):
    """Whether the docs show this name as code."""
    code = " ".join(re.findall(r"(?s)```.*?```|`[^`]+`", DOCS))
    return bool(re.search(rf"\b{name}\b", code))


def functions():
    names = [name for name in observe.metrics.__all__ if name.islower()]
    names += [f"practice.{name}" for name in ("exercise", "mark", "sheet")]
    return {
        name: [
            parameter
            for parameter in observe.parameters(observe.evaluated(name))
            if parameter[1] != "KEYWORD_ONLY" or is_documented(parameter[0])
        ]
        for name in names
    }


def attributes(expression):
    return [x for x in dir(observe.evaluated(expression)) if x in ATTRIBUTES[expression].split()]


def option_links(page):
    """Links that between them hold every query key of the page, and every option of each."""
    with mock.patch.object(
        observe.Page, "close", autospec=True, side_effect=observe.Page.close
    ) as close:
        observe.visit(page)
    state = close.call_args.args[0].state
    options = {
        name: [option for option in field.labels if (name, option) != ("source", "model")]
        for name, field in state.fields.items()
        if not isinstance(field, str) and name not in ("practice", "origin")
    }
    yield f"{page}?{urlencode(state.link)}"
    for n in range(1, max(map(len, options.values()))):
        yield f"{page}?{urlencode({name: all_[n % len(all_)] for name, all_ in options.items()})}"


def record():
    links = [*LINKS, *(link for page in catalog() for link in option_links(page))]
    links += [
        f"{topic}?practice=true&level=2&exercise=7&answer=1" for topic in observe.practice.TOPICS
    ]
    return {
        "functions": functions(),
        "attributes": {expression: attributes(expression) for expression in ATTRIBUTES},
        "calls": {call: observe.values(observe.evaluated(call)) for call in CALLS},
        "flags": {
            name: observe.flags(name) for name in ["serve", *(c.split()[0] for c in COMMANDS)]
        },
        "commands": {command: observe.command_output(command) for command in COMMANDS},
        "exercises": {
            f"{topic} {number} {level}": observe.exercise(topic, number, level)
            for topic in observe.practice.TOPICS
            for level in (1, 2)
            for number in EXERCISES
        },
        "links": {link: observe.visit(link)[0] for link in links},
        "lesson_files": {
            path.name: {
                "text": path.read_text(encoding="utf-8"),
                "results": observe.visit(observe.lesson_link(read_lesson(path)))[0],
            }
            for path in sorted(FOLDER.glob("*.toml"))
        },
    }


if __name__ == "__main__":
    if subprocess.run(
        ["git", "diff", "--quiet", RELEASE, "--", "metrics", "ui", "pages", "assets", "docs"]
    ).returncode:
        sys.exit(f"This checkout is not {RELEASE}, so it cannot say what was released.")
    sections = [
        f'"{section}": {{\n'
        + ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
        + "\n}"
        for section, entries in record().items()
    ]
    with (observe.ROOT / f"tests/released/{RELEASE}.json").open("x") as file:
        file.write("{\n" + ",\n".join(sections) + "\n}\n")
