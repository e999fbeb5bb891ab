"""Made-up sentences, tagged by a model that makes one kind of mistake on each name."""

from ...working.evidence import Table
from ...working.exercise import Exercise, StableRandom
from .score import entities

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
    """Its words, gold tags and predicted tags. Each of its three names gets one of the faults."""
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
    table = Table(("sentence", "token", "gold", "predicted"), rows, kind="words")
    return Exercise(question, table, entities(gold, predicted, strict=strict, tokens=words), "f1")


def exercise(rng: StableRandom) -> Exercise:
    faults = [
        "none",
        rng.choice(["short", "split", "type"]),
        rng.choice(["none", "missed", "type"]),
    ]
    return _exercise(rng, "Entity F1", [faults], strict=False)


def harder(rng: StableRandom) -> Exercise:
    """Two sentences, with a span that the lenient and the strict reading treat differently."""
    faults = [
        ["none", "no B", rng.choice(["short", "split"])],
        ["none", rng.choice(["type", "missed"]), rng.choice(["none", "short", "no B"])],
    ]
    strict = rng.choice([True, False])
    rule = "strictly: drop" if strict else "leniently: keep"
    question = f"Entity F1 of both sentences together. Read {rule} a span that starts with I-"
    return _exercise(rng, question, rng.shuffled(faults), strict)
