"""The record of entity F1, with its exercises and its code snippets."""

from collections.abc import Iterator

from ...core.evidence import Table
from ...core.exercise import Exercise, StableRandom
from ...core.explanation import Arguments, Explanation
from ...core.metric import SCORE, Diagnostics, Metric, Practice
from ...core.mistakes import COMMON
from ...core.routes import Intake, Link
from ...core.settings import Alternatives, Switch
from ...core.snippet import Files, Snippet
from ...core.source import Input, Read, Source
from ...reading.recognition import holds_tags
from ...reading.tagged import TAG_ROLES, as_lines, read_tag_table, read_tagged
from .mistakes import MISTAKES, clues, wrong_answers
from .score import entities
from .spans import Tagging

_NAMES = {
    "PER": ["Mira Holt", "Omar Reyes", "Lena Voss", "Tom Adler", "Ines Park"],
    "ORG": ["Acme Tools", "Delta Foods", "North Star Bank", "Blue Fern Press"],
    "LOC": ["New York", "Cape Town", "San Diego", "Hong Kong"],
}
_FRAMES = ["PER joined ORG in LOC", "ORG sent PER to LOC", "PER left LOC for ORG"]


def _tags(kind: str, length: int, fault: str = "none") -> list[str]:
    other = "ORG" if kind != "ORG" else "LOC"
    right = [f"B-{kind}", *[f"I-{kind}"] * (length - 1)]
    return {
        "none": right,
        "type": [tag.replace(kind, other) for tag in right],
        "short": [*right[:-1], "O"],
        "split": [*right[:-1], right[0]],
        "missed": ["O"] * length,
        "no B": [right[-1]] * length,
    }[fault]


def _sentence(rng: StableRandom, faults: list[str]) -> tuple[list[str], list[str], list[str]]:
    """Return the words, the actual tags and the predicted tags of a random sentence.

    Each of its three entities is predicted with one of the `faults`.
    """
    words, gold, predicted = [], [], []
    left = rng.shuffled(faults)
    for slot in rng.choice(_FRAMES).split():
        name = rng.choice(_NAMES.get(slot, [slot])).split()
        words += name
        gold += _tags(slot, len(name)) if slot in _NAMES else ["O"]
        predicted += _tags(slot, len(name), left.pop()) if slot in _NAMES else ["O"]
    if rng.choice([True, False]):
        words.append(rng.choice(["Monday", "today", "again"]))
        gold.append("O")
        predicted.append(rng.choice(["O", "B-PER"]))
    return words, gold, predicted


def _exercise(rng: StableRandom, question: str, faults: list[list[str]], strict: bool) -> Exercise:
    words, gold, predicted = zip(*(_sentence(rng, its) for its in faults), strict=True)
    rows = [
        (str(number), *row)
        for number, sentence in enumerate(zip(words, gold, predicted, strict=True), 1)
        for row in zip(*sentence, strict=True)
    ]
    table = Table(("sentence", "token", "actual", "predicted"), rows, kind="words")
    return Exercise(question, table, entities(gold, predicted, strict=strict, tokens=words), "f1")


def exercise(rng: StableRandom) -> Exercise:
    faults = [
        "none",
        rng.choice(["short", "split", "type"]),
        rng.choice(["none", "missed", "type"]),
    ]
    return _exercise(rng, "Entity F1", [faults], strict=False)


def harder(rng: StableRandom) -> Exercise:
    """Return an exercise of two sentences, with a span on which lenient and strict modes differ."""
    faults = [
        ["none", "no B", rng.choice(["short", "split"])],
        ["none", rng.choice(["type", "missed"]), rng.choice(["none", "short", "no B"])],
    ]
    strict = rng.choice([True, False])
    rule = "strictly: drop" if strict else "leniently: keep"
    question = f"Entity F1 of both sentences together. Read {rule} a span that starts with I-"
    return _exercise(rng, question, rng.shuffled(faults), strict)


_IMPORTS = "from seqeval.metrics import accuracy_score, f1_score, precision_score, recall_score\n"
_SCHEMES = {"BIO": "IOB2", "BIOES": "IOBES", "BILOU": "BILOU", "IOE": "IOE2"}
_AS_BIOES = """\
# seqeval's default mode does not know L- and U-, so they become E- and S-.
actual, predicted = (
    [[{"L": "E", "U": "S"}.get(tag[0], tag[0]) + tag[1:] for tag in tags] for tags in side]
    for side in (actual, predicted)
)
"""


def _tags_as_code(e: Explanation[Tagging], files: Files | None, imports: str) -> str:
    if files:
        sides = 'actual, predicted = inputs["actual"], inputs["predicted"]\n'
        return files.reading(e.metric, imports) + sides
    return f"{imports}\nactual = {e.inputs['actual']!r}\npredicted = {e.inputs['predicted']!r}\n"


def snippets(e: Explanation[Tagging], files: Files | None) -> Iterator[Snippet]:
    scheme, imports, options = _SCHEMES[e.detail.scheme], _IMPORTS, ""
    if e.settings["strict"]:
        imports += f"from seqeval.scheme import {scheme}\n"
        options = f', mode="strict", scheme={scheme}'
    start = _tags_as_code(e, files, imports)
    if scheme == "BILOU" and not e.settings["strict"]:
        start += _AS_BIOES
    code = f"""\
{start}
for score in precision_score, recall_score, f1_score:
    print(score(actual, predicted{options}))
print(accuracy_score(actual, predicted))
"""
    yield Snippet("seqeval", code, ["precision", "recall", "f1", "token_accuracy"], ["strict"])
    macro = f'{start}\nprint(f1_score(actual, predicted, average="macro"{options}))\n'
    yield Snippet("seqeval", macro, ["macro_f1"], ["strict"])


def _read(file: bytes, **columns: str) -> Read:
    return read_tagged(read_tag_table(file), **columns)


_READINGS: Alternatives = {
    True: "a span that breaks the scheme is dropped",
    False: 'seqeval’s default, which its f1_score keeps under mode="strict" if given no scheme',
}
_GOLD = [["B-PER", "I-PER", "O", "B-LOC"], ["B-ORG", "I-ORG", "O", "O"], ["O", "B-LOC", "O", "O"]]
_GUESS = [["B-PER", "O", "O", "B-LOC"], ["B-ORG", "I-ORG", "O", "B-LOC"], ["O", "I-LOC", "O", "O"]]


def _link_keys(e: Explanation[object]) -> Arguments:
    keys = {"tokens": "words", "actual": "gold_tags", "predicted": "predicted_tags"}
    return {key: as_lines(e.inputs.get(name, [])) for name, key in keys.items()}


ENTITIES = Metric(
    score=entities,
    title="entity F1",
    summary="precision, recall and F1 for named-entity recognition (NER), from BIO tags",
    source=Source(
        [
            Input("file", "CoNLL columns, lists of tags, or a table of either", "file"),
            *(Input(role.keyword, f"the column of the {role.meaning}") for role in TAG_ROLES),
        ],
        example={"actual": _GOLD, "predicted": _GUESS},
        perfect={"actual": _GOLD, "predicted": _GOLD},
        read=_read,
        rows=["actual", "predicted"],
        syntax=r"O$|[BI]-",
    ),
    settings=[
        Switch(
            "strict",
            "Strict mode: drop a span that breaks the scheme, such as one that starts with I-",
            "lenient mode, which accepts an entity that wrongly starts with I- instead of B-",
            default=False,
            tries=lambda e: _READINGS,
            rarity=COMMON,
        )
    ],
    results={".*": SCORE},
    usual=["f1", "precision", "recall", "token_accuracy"],
    mistakes=MISTAKES,
    diagnostics=Diagnostics[Tagging](
        clues=clues, size=lambda e: e.detail.starts[-1] // 5 + 5 * len(e.detail.by_type())
    ),
    practice=Practice([exercise, harder], wrong_answers),
    snippets=snippets,
    link=Link("entities", _link_keys),
    intakes=[Intake("actual and predicted BIO tags", holds_tags, ["table"], {"source": "paste"})],
)
