"""How a55bc02.json was made. It is evidence of a release: nothing should need to run this again.

In a checkout of that commit, with this folder copied in: python -m tests.released.record
"""

import inspect
import json
import subprocess
import sys
from importlib import import_module
from unittest import mock
from urllib.parse import urlencode

from tests.released import observe

RELEASE = "a55bc02"
MODULES = [
    "metrics.checks",
    "metrics.working.explanation",
    "metrics.working.terms",
    "metrics.working.recipe",
    "metrics.cli",
    "ui.page",
    "ui.steps",
]
PAGE_METHODS = "text area select segments several toggle slider button set is_on apply inherit"
PAIR = "'The cats sat on the mat.', ['The cat is on the mat.', 'a cat sat on a mat']"
TEST_SET = "['a b c d e', 'x y z w'], [['a b c d f'], ['x y z w v']]"
CALLS = [
    "counts(tp=40, fp=5, fn=10, tn=45, beta=2)",
    "counts(tp=0, fp=0, fn=10, tn=990)",
    "classes(list('aabbc'), list('abbbb'), zero_division=1)",
    "classes(matrix=[[88, 1, 1], [4, 2, 0], [3, 0, 1]], labels=['ok', 'spam', 'scam'])",
    "thresholds(list('abaab'), [0.9, 0.8, 0.7, 0.3, 0.1], at=0.7, positive='a')",
    "aspects([['a+', 'b-'], ['a0'], []], [['a+', 'c-'], ['a-'], []], wrong_label='fp+fn')",
    f"bleu({PAIR}, max_order=3)",
    f"bleu({PAIR}, preset='sacrebleu-sentence', lowercase=True)",
    f"corpus_bleu({TEST_SET}, smoothing='floor')",
    f"corpus({TEST_SET}, rouge_preset='rouge-score', max_order=2)",
    *(f"rouge({PAIR}, variant={variant!r})" for variant in (2, "L", "Lsum", "W", "SU4")),
    "compare(['a b c d e', 'e d c b a'], 'a b c d f')",
    "perplexity(probabilities=[[0.5, 0.25], [0.1]])",
    "perplexity(logprobs=[-1, -3], tokens=['a', 'b'], base=2)",
    "ngram_perplexity(['a b', 'a c'], 'a b c', order=2, k=0.5, preset='nltk')",
    "exact_match('in the old town', ['old town', 'town'])",
    "pass_at_k(n=10, c=2, k=5)",
    "leaderboard_average({'A': [80, 60, 50, 50, 50, 900, 50, 50, 70]}, benchmarks=['MMBench'])",
]
TEXTS = "-c 'The cats sat on a mat.' -r 'the cat sat on the mat' --reference 'a cat sat'"
BLEU_FLAGS = (
    "--preset nltk --max-order 2 --weights '0.7 0.3' --tokenizer 13a --lowercase "
    "--smoothing floor --effective-order --reference-length shortest --penalty linear"
)
SAMPLES = "assets/samples"
COMMANDS = [
    "counts --tp 40 --fp 5 --fn 10 --tn 45 --beta 2 --positive ill --negative well",
    "counts --tp 40 --fp 5 --fn 10 --tn 45 --why 0.8444 --result f1",
    "counts --tp 0 --fp 0 --fn 10 --tn 990 --why 250",
    f"classes {SAMPLES}/labels.csv --zero-division 0 --no-merge --header --no-matrix",
    f"classes {SAMPLES}/labels.csv --actual predicted --predicted actual",
    f"thresholds {SAMPLES}/scores.csv --at 0.7 --positive 0 --score score --no-merge",
    f"aspects {SAMPLES}/reviews.csv --wrong-label fp+fn --method best --weight 0.5 --no-group "
    "--aspect-references '0.5 0.6' --sentiment-references '0.7 0.9' --text text",
    f"aspects {SAMPLES}/reviews.csv --no-sentiments",
    f"bleu {TEXTS} {BLEU_FLAGS}",
    f"bleu {TEXTS} --no-lowercase --no-effective-order --max-order 1",
    f"rouge {TEXTS} --variant W --weight 2 --preset perl --several mean --stem --tokenizer words",
    f"corpus {SAMPLES}/segments.jsonl --rouge-preset rouge-score {BLEU_FLAGS}",
    f"corpus {SAMPLES}/candidates.txt -r {SAMPLES}/references.txt",
    f"perplexity {SAMPLES}/logprobs.tsv --base 2",
    f"perplexity {SAMPLES}/candidates.txt --train {SAMPLES}/references.txt --order 3 --k 1 "
    "--preset nltk",
    "practice bleu --first 11 --count 2 --key",
]
LINKS = [
    "counts?tp=3&fp=1&fn=2&tn=9&positive=spam&negative=ham&beta=2&show=recall",
    "counts?matrix=1+2%0A3+4&transpose=true&positive_class=0",
    "thresholds?source=own&at=0.4&positive=a&table=label,score%0Aa,0.9%0Ab,0.5%0Aa,0.4%0Ab,0.1",
    "classes?source=grid&labels=x,y&grid=3+0;2+0&zero_division=1&class=y",
    "aspects?wrong_label=fp%2Bfn&method=none&weight=1/2&table=gold,predicted%0Aa%2B,a%2B%0Ab-,a-",
    "bleu?candidate=a+b+c&reference=a+b+d&reference2=x+c+y&preset=nltk&weights=0.7+0.3",
    "rouge?candidate=a+b+c&reference=a+c&reference2=z&variant=W&weight=2&several=best-f",
    "compare?candidate=a+b&candidate2=a+b+c+d&reference=a+b+c+d",
    "corpus?source=lines&candidates=a+b%0Ac+d+e&references=a+x%0Ac+d+e&max_order=1",
    "perplexity?source=ngram&train=we+like+tea%0Athey+bake&text=they+like+tea&order=2&k=1",
    "leaderboards?tool=pass_at_k&n=4&c=1&k=3",
    "leaderboards?tool=average&benchmarks=MMBench,OCRBench",
]
EXERCISES = [*range(1, 21), 100, 1234, 9999]


def signatures():
    found = {f"metrics:{name}": getattr(observe.metrics, name) for name in observe.metrics.__all__}
    for module in MODULES:
        for name, value in vars(import_module(module)).items():
            if not name.startswith("_") and getattr(value, "__module__", "") == module:
                found[f"{module}:{name}"] = value
    for name in ["result", "go_further", *PAGE_METHODS.split()]:
        found[f"ui.page:Page.{name}"] = getattr(observe.Page, name)
    return {
        name: observe.parameters(value)
        for name, value in found.items()
        if (inspect.isfunction(value) or inspect.isclass(value))
        and value is not observe.metrics.InputError
    }


def attributes():
    e = observe.metrics.counts(tp=40, fp=5, fn=10, tn=45)
    expressions = ["e", "e['f1']", "e.story", "e.steps[0]", "why('0.8444', e)"]
    names = {"e": e, "why": observe.metrics.why}
    return {
        expression: [name for name in dir(eval(expression, names)) if not name.startswith("_")]
        for expression in [*expressions, "why('0.8444', e).causes[0]"]
    }


def option_links(page):
    """Links that between them hold every query key of the page, and every option of each."""
    with mock.patch.object(
        observe.Page, "close", autospec=True, side_effect=observe.Page.close
    ) as close:
        observe.visit(page)
    state = close.call_args.args[0]
    options = {
        name: [option for option in field.labels if (name, option) != ("source", "model")]
        for name, field in state.fields.items()
        if not isinstance(field, str) and name != "practice"
    }
    yield f"{page}?{urlencode(state.defaults)}"
    for n in range(1, max(map(len, options.values()))):
        yield f"{page}?{urlencode({name: all_[n % len(all_)] for name, all_ in options.items()})}"


def record():
    from ui.catalog import catalog
    from ui.lessons import course

    commands = dict.fromkeys(command.split()[0] for command in COMMANDS)
    links = [*LINKS, *(link for page in catalog() for link in option_links(page))]
    links += [f"{topic}?practice=true&exercise=7&answer=1" for topic in observe.practice.TOPICS]
    lessons = {f"{lesson.page}?lesson={lesson.name}": lesson for lesson in course()}
    return {
        "signatures": signatures(),
        "attributes": attributes(),
        "calls": {expression: observe.call(expression) for expression in CALLS},
        "flags": {command: observe.flags(command) for command in commands},
        "commands": {command: observe.command_output(command) for command in COMMANDS},
        "links": {link: observe.visit(link)[0] for link in links},
        "lessons": {
            link: {
                "needs_model": lesson.inputs.get("source") == "model",
                "results": observe.visit(link)[0],
            }
            for link, lesson in lessons.items()
        },
        "exercises": {
            f"{topic} {number}": observe.exercise(topic, number)
            for topic in observe.practice.TOPICS
            for number in EXERCISES
        },
    }


if __name__ == "__main__":
    if subprocess.run(
        ["git", "diff", "--quiet", RELEASE, "--", "metrics", "ui", "pages", "assets"]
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
