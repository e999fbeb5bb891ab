"""The costliest links that each page accepts. All the input is made up, from a fixed seed."""

import json
import random
import string
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from urllib.parse import urlencode

from metrics import limits
from metrics.models import hub

Query = dict[str, str]

_random = random.Random(0)
LETTERS = string.ascii_lowercase
# The words are short, so that a link holds many of them.
WORDS = ["".join(x) for size in (2, 3) for x in product(LETTERS, repeat=size)]
MARKS = "\u0301\u0316"
# This number makes the exact fractions as long as a typed number can make them.
AWKWARD = "1." + "234567891" * 6


def query_string(query: Query) -> str:
    """Encode a query, escaping no more characters than a browser would."""
    return urlencode(query, safe=",;:/()[]{}$*!=")


def text(tokens: int, vocabulary: Sequence[str] = LETTERS, between: str = " ") -> str:
    return between.join(_random.choices(vocabulary, k=tokens))


def lines(count: int, tokens: int, vocabulary: Sequence[str] = LETTERS) -> str:
    return "\n".join(text(tokens, vocabulary) for _ in range(count))


def table(header: str, rows: Iterable[Iterable[object]]) -> str:
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])


def numbered(name: str, count: int, make: Callable[[], str]) -> Query:
    return {name + (str(n) if n > 1 else ""): make() for n in range(1, count + 1)}


def pair(make: Callable[[], str], references: int = limits.REFERENCES, **settings: str) -> Query:
    return {"candidate": make(), **numbered("reference", references, make), **settings}


def test_set(make: Callable[[], str], sides: Sequence[str], sets: int, **settings: str) -> Query:
    references = numbered("references", sets, make) | {"reference_sets": str(sets)}
    return {**{side: make() for side in sides}, **references, **settings}


def _odd_texts() -> Iterator[tuple[str, Query]]:
    yield "combining marks", pair(lambda: "a" + MARKS * 2_600, 1)
    yield "one run of marks", {"candidate": "a" + MARKS[0] * 5_300 + MARKS[1] * 5_300}
    yield "one giant token", pair(lambda: text(32_000, between=""), 1)
    yield "points and quotes", {"candidate": "a" + text(20_000, [".", "'", " ", ")"], "")}
    yield "a run of spaces", {"candidate": "a." + " " * 64_000 + "b"}
    yield "a run of brackets", {"candidate": "a." + ")" * 64_000 + "b"}
    yield "punctuation", pair(lambda: "a" + text(32_000, ".,()", ""), 1)
    yield "one repeated word", pair(lambda: text(5_000, "a"), 5)


def _bleu() -> Iterator[tuple[str, Query]]:
    yield "10 references, order 9", pair(lambda: text(2_900, "ab"), max_order="9", show="4")
    yield "characters", pair(lambda: text(5_000, "ab", ""), tokenizer="char", max_order="9")
    yield "nltk’s tokenizer", pair(lambda: text(300, WORDS, "! "), tokenizer="nltk")
    yield "no 4-gram, with fixes", {**pair(lambda: text(3_200)), "candidate": "a b"}
    yield "nltk, marks", pair(lambda: text(2_100, ["!!", "a!", ".?"], ""), tokenizer="nltk")
    yield "nltk, spaces", {"candidate": "a." + " " * 64_000 + "b", "tokenizer": "nltk"}
    yield "nltk, points", {"candidate": "a" + "." * 64_000 + "b", "tokenizer": "nltk"}
    yield (
        "long weights",
        {"max_order": "9", "weights": " ".join(f"1/{10**50 + n}" for n in range(9))},
    )
    yield "marks, 13a", pair(lambda: "a" + MARKS * 2_600, 1, tokenizer="13a")
    yield from _odd_texts()


def _rouge() -> Iterator[tuple[str, Query]]:
    for variant in "9", "L", "S*", "SU100":
        yield f"{variant}, 10 references", pair(lambda: text(2_000), variant=variant)
    yield "W, 10 references", pair(lambda: text(2_000), variant="W")
    yield "W, one repeated word", pair(lambda: text(2_000, "a"), variant="W", weight=AWKWARD)
    yield "W by lines", pair(lambda: lines(500, 4, "abcdef"), variant="W", preset="perl")
    yield "Lsum, 500 lines", pair(lambda: lines(500, 4, "abcdef"), variant="Lsum")
    # No line of the candidate can mark every word, so each is aligned with every reference line.
    hardest = {
        **pair(lambda: "\n".join(["a a a a"] * 500), variant="Lsum"),
        "candidate": "\n".join(f"a {x}" for x in WORDS[:500]),
    }
    yield "Lsum, no early end", hardest
    yield "Lsum, 500 short lines", pair(lambda: lines(500, 2), 2, variant="Lsum")
    yield "Lsum, long lines", pair(lambda: lines(50, 100, "abc"), 5, variant="Lsum")
    yield "S*, many words", pair(lambda: text(1_950, WORDS[:676]), variant="S*")
    yield "S*, every pair listed", pair(lambda: text(100, "ab"), variant="S*")
    yield "characters", pair(lambda: text(5_000, "ab", ""), tokenizer="char", variant="SU100")
    yield "stems", pair(lambda: text(8_000, between="").replace("a", "ing "), 5, stem="true")
    yield from _odd_texts()


def _chrf() -> Iterator[tuple[str, Query]]:
    longest = {"char_order": "9", "word_order": "2", "beta": AWKWARD}
    yield "two letters", pair(lambda: text(32_000, "ab", ""), 1, **longest)
    yield "words", pair(lambda: text(16_000, "ab"), 1, show="w2", **longest)
    yield (
        "one long candidate",
        {**pair(lambda: "ab", 10, **longest), "candidate": text(64_000, "ab", "")},
    )
    yield "10 references", pair(lambda: text(2_900), 10, **longest)
    yield from _odd_texts()


def _wer() -> Iterator[tuple[str, Query]]:
    yield "5,000 words", pair(lambda: text(5_000, WORDS[676:]), 1)
    yield "8,000 segments", pair(lambda: lines(8_000, 1), 1, test_set="true")
    yield "one long segment", pair(lambda: text(5_000, WORDS) + "\na", 1, test_set="true")
    yield "combining marks", pair(lambda: "a" + MARKS * 2_600, 1)
    yield "one giant token", pair(lambda: text(32_000, between=""), 1)


def _bertscore() -> Iterator[tuple[str, Query]]:
    # These show the download button unless the model is on this machine.
    def longest() -> str:
        return text(510, ["the", "night", "train", "leaves", "at", "nine"])

    yield "510 tokens each", {"candidate": longest(), "reference": longest()}
    references = {f"reference{n if n > 1 else ''}": longest() for n in range(1, 11)}
    yield "ten references", {"candidate": longest(), **references}


def _compare() -> Iterator[tuple[str, Query]]:
    def texts(candidates: int, references: int, make: Callable[[], str]) -> Query:
        return numbered("candidate", candidates, make) | numbered("reference", references, make)

    yield "4 by 9, 1,900 tokens", texts(4, 9, lambda: text(1_900))
    yield "5 by 10, 500 lines", texts(5, 10, lambda: lines(500, 3, "abcdefgh"))
    yield "5 by 10, 20 tokens", texts(5, 10, lambda: text(20))
    yield "5 by 3, 150 tokens", texts(5, 3, lambda: text(150))
    yield "2 by 1, 300 tokens", texts(2, 1, lambda: text(300))
    yield "giant tokens", texts(5, 10, lambda: text(4_300, between=""))
    yield "combining marks", texts(2, 1, lambda: "a" + MARKS * 1_750)


def _corpus() -> Iterator[tuple[str, Query]]:
    sides = ["candidates"]
    for metric in "bleu", "chrf", "wer":
        yield (
            f"{metric}, 8,000 segments",
            test_set(lambda: lines(8_000, 1), sides, 1, metric=metric),
        )
    for metric in "bleu", "chrf":
        yield f"{metric}, 10 sets", test_set(lambda: lines(700, 3), sides, 10, metric=metric)
    yield "one long segment", test_set(lambda: text(2_900, "ab"), sides, 10, max_order="9")
    yield "300 segments", test_set(lambda: lines(300, 8), sides, 1)
    yield "nltk’s tokenizer", test_set(lambda: lines(200, 10, ["a!"]), sides, 8, tokenizer="nltk")
    yield "one segment for WER", test_set(lambda: text(32_000, between=""), sides, 1, metric="wer")
    yield (
        "one segment of many sentences",
        test_set(lambda: text(300, WORDS, "! "), sides, 10, tokenizer="nltk"),
    )
    yield "combining marks", test_set(lambda: "a" + MARKS * 2_600, sides, 1)


def _difference() -> Iterator[tuple[str, Query]]:
    sides, most = ["candidates_a", "candidates_b"], str(limits.RESAMPLES)
    for metric in "bleu", "chrf", "wer":
        yield (
            f"{metric}, the example resampled",
            {"source": "texts", "metric": metric, "resamples": most},
        )
        segments = test_set(lambda: lines(2_100, 4, "ab"), sides, 1, metric=metric)
        yield f"{metric}, 2,100 segments", {"source": "texts", **segments}
    yield (
        "one long segment",
        {"source": "texts", **test_set(lambda: text(2_600, "ab"), sides, 10, max_order="9")},
    )
    yield "the example", {"source": "texts"}
    yield (
        "order 9",
        {
            "source": "texts",
            "metric": "chrf",
            "char_order": "9",
            "word_order": "2",
            "beta": AWKWARD,
            "resamples": "40",
        },
    )
    runs = {side: table("id,correct", ((x, text(1, "01")) for x in WORDS[:4_000])) for side in "ab"}
    yield "two runs", {"source": "runs", **runs}
    marked = {
        side: table("id,output,target", ((n, n % 7, n % 5) for n in range(2_800))) for side in "ab"
    }
    yield "two runs to mark", {"source": "runs", **marked}
    half = limits.COUNT // 2
    for size in 500, 5_000, half // 2:
        counts = {"both": size, "only_a": size, "only_b": size + 77, "neither": size}
        yield (
            f"counts of {size:,}",
            {"source": "counts", "tries": "1000", **{k: str(v) for k, v in counts.items()}},
        )
    yield (
        "one score",
        {
            "source": "one",
            "correct": str(half + 1),
            "n": str(limits.COUNT),
            "confidence": "0." + "9" * 5 + "1234567" * 7,
        },
    )


def _perplexity() -> Iterator[tuple[str, Query]]:
    def ngram(make: Callable[[], str], **settings: str) -> Query:
        return {"source": "ngram", "train": make(), "text": make(), **settings}

    yield "n-grams, 4,900 tokens", ngram(lambda: text(4_900, WORDS[:300]), order="3")
    yield (
        "n-grams, 5,000 lines",
        ngram(lambda: lines(5_000, 1, WORDS[:676]), order="3", preset="nltk", k=AWKWARD),
    )
    yield "n-grams, tiny k", ngram(lambda: lines(1_000, 5), k="1e-999")
    yield "n-grams, combining marks", ngram(lambda: "a" + MARKS * 2_600)
    for name, numbers in {
        "20,000 log-probabilities": "\n\n".join([text(5_000, ["-1", "-2", "-3"])] * 4),
        "30,000 probabilities": "\n\n".join([text(5_000, "1")] * 6),
        "15,000 fractions": "\n\n".join([text(5_000, ["1/3", "1/7", "2/9"])] * 3),
        "5,000 tiny probabilities": text(5_000, ["1e-999", "3e-998"]),
        "8,000 texts": text(8_000, [".5", ".3"], "\n\n"),
    }.items():
        yield name, {"source": "sequence", "probabilities": numbers}
    options = "\n".join(f"{word}\t1e-4" for word in WORDS[:5_000])
    yield "flags", {"source": "word", "context": "🇦" * 5_000 + " a" * 2_000}
    yield "5,000 guesses", {"source": "word", "options": options}
    # These show a refusal unless the models are on this machine, as they are after `make test`.
    smol, gpt2 = hub.language_models()
    sentence = "The night train leaves the old station at nine. "
    yield "a real model’s lesson, which needs no button", {"lesson": "order-and-repetition"}
    two_models = {"source": "model", "model": smol, "model2": gpt2}
    yield "two real models", two_models | {"text": sentence, "text2": sentence * 99}
    for model in smol, gpt2:
        yield model.rpartition("/")[2], {"source": "model", "model": model, "text": sentence * 98}


def _multilabel() -> Iterator[tuple[str, Query]]:
    def sets(rows: int, each: int) -> Query:
        def lines() -> str:
            return "\n".join("|".join(_random.sample(WORDS[:1_000], each)) for _ in range(rows))

        return {"actual_sets": lines(), "predicted_sets": lines(), "zero_division": "0"}

    yield "1,000 labels in each row", sets(4, 1_000)
    yield "4,000 rows of 1,000 labels", sets(4_000, 1)
    yield "2,000 rows of 1,000 labels, with a sweep", sets(2_000, 2) | {"explore": "errors"}


def _aspects() -> Iterator[tuple[str, Query]]:
    def reviews(rows: int, each: int, aspects: int, **settings: str) -> Query:
        def cell() -> str:
            return ";".join(f"{x}-" for x in _random.sample(WORDS[:aspects], each))

        return {
            "table": table("gold,predicted", ((cell(), cell()) for _ in range(rows))),
            **settings,
        }

    yield "500 labels", reviews(500, 1, 500)
    yield "500 labels in each row", reviews(16, 500, 500)
    yield "6,000 rows", reviews(6_000, 1, 676, source="paste")
    yield "1,000 labels in each row", reviews(6, 1_000, 1_000)
    yield "200 rows in the grid", reviews(200, 30, 1_000, weight="0." + "1234567" * 8)


def _classes() -> Iterator[tuple[str, Query]]:
    def matrix(size: int, counts: Sequence[str]) -> Query:
        rows = "\n".join(text(size, counts) for _ in range(size))
        return {"source": "matrix", "matrix": rows, "agreement": "true"}

    def labelled(rows: int, classes: int) -> Query:
        pairs = ((WORDS[n % classes], text(1, WORDS[:classes])) for n in range(rows))
        return {
            "source": "labels",
            "table": table("actual,predicted", pairs),
            "as_classes": "true",
            "missing": "class",
            "merge": "false",
            "agreement": "true",
        }

    yield "a matrix of 178 classes", matrix(178, "0123456789")
    yield "large counts", matrix(75, [str(_random.randrange(10**9, 10**10)) for _ in range(999)])
    yield "1,000 classes", labelled(7_000, limits.CLASSES)
    yield "300 classes", labelled(7_000, 300)
    yield "8,000 rows", labelled(8_000, 12)


def _counts() -> Iterator[tuple[str, Query]]:
    huge = {name: str(limits.COUNT - n) for n, name in enumerate(["tp", "fp", "fn", "tn"])}
    yield "huge counts", {**huge, "beta": AWKWARD, "agreement": "true"}
    yield "a pasted matrix", {"matrix": lines(178, 178, "123")}


def _thresholds() -> Iterator[tuple[str, Query]]:
    yield "a simulation", {"source": "simulation", "separation": AWKWARD, "prevalence": "0.4321"}
    rows = ((n % 2, n) for n in range(7_000))
    scores = {"source": "own", "table": table("actual,score", rows), "at": "3500"}
    yield "7,000 scores", {**scores, "goal": "cost"}
    tiny = ((n % 2, f"{n}e-300") for n in range(4_000))
    yield "tiny scores", {"source": "own", "table": table("actual,score", tiny), "at": "1e-297"}


def _calibration() -> Iterator[tuple[str, Query]]:
    settings = {"bins": "100", "temperature": "1.2345", "explore": "temperature"}
    yield "a simulation", {"source": "simulation", "separation": AWKWARD, **settings}
    rows = ((n % 2, n / 4_000) for n in range(4_000))
    yield "4,000 probabilities", {"table": table("actual,probability", rows), **settings}
    wide = ((n, "[" + " ".join(["0.001"] * 1_000) + "]") for n in range(8))
    yield "1,000 classes", {"table": table("actual,probability", wide), **settings}


def _judge() -> Iterator[tuple[str, Query]]:
    grades = ((n % 95, n * 7 % 89) for n in range(4_000))
    yield "4,000 grades of 95", {"table": table("human,judge", grades), "explore": "shift"}
    systems = ((f"s{n % 1_000}", n % 7, n) for n in range(2_000))
    yield "1,000 systems", {"table": table("system,human,judge", systems)}
    labels = ((f"c{n % 1_000}", f"c{n * 7 % 1_000}") for n in range(2_000))
    yield "1,000 labels", {"table": table("human,judge", labels)}
    verdicts = ((1 + n % 2, 1 + n % 3 % 2) for n in range(6_000))
    yield "6,000 pairs", {"verdicts": table("first,swapped", verdicts), "positions": "true"}


def _entities() -> Iterator[tuple[str, Query]]:
    def tags(count: int, types: int) -> str:
        return text(count, [f"B-{word}" for word in WORDS[:types]])

    yield (
        "one long sentence",
        {
            "words": text(6_000),
            "gold_tags": tags(6_000, 1),
            "predicted_tags": text(6_000, ["O", "I-aa"]),
        },
    )
    yield (
        "many types",
        {
            "words": text(4_500),
            "gold_tags": tags(4_500, 990),
            "predicted_tags": tags(4_500, 990),
        },
    )
    yield (
        "3,000 sentences",
        {"source": "paste", "table": "\n\n".join(f"a {tags(2, 676)}" for _ in range(3_000))},
    )


def _ranking() -> Iterator[tuple[str, Query]]:
    yield (
        "32,000 results",
        {"grades": text(32_000, "0123"), "k": "32000", "show": "ndcg", "gain": "exponential"},
    )
    yield "5,000 results", {"grades": text(5_000, "0123"), "k": "5000", "show": "ap"}
    yield (
        "high grades",
        {
            "grades": text(1_000, ["99", "100"]),
            "missed": text(15_000, ["99"]),
            "gain": "exponential",
            "show": "ndcg",
        },
    )
    for queries, each in (2_000, 1), (20, 100), (1, 2_000):
        ranked = list(product(WORDS[:queries], WORDS[:each]))
        run = "\n".join(f"{query} 0 {found} 1 {n % 9} r" for n, (query, found) in enumerate(ranked))
        qrels = "\n".join(f"{query} 0 {found} {n % 3}" for n, (query, found) in enumerate(ranked))
        yield (
            f"a run of {queries:,} by {each:,}",
            {"source": "run", "run": run, "qrels": qrels, "k": "2000"},
        )


def _choices() -> Iterator[tuple[str, Query]]:
    options = {"choices": lines(limits.CHOICES, 1_200)}
    yield "26 long options", {**options, "logprobs": "\n".join([f"-{AWKWARD}"] * limits.CHOICES)}
    yield "rotated", {**options, "source": "circular", "picks": " ".join(string.ascii_uppercase)}


def _extraction() -> Iterator[tuple[str, Query]]:
    yield "32,000 numbers", {"output": text(32_000, "123")}
    yield "spaces", {"output": "A" + " " * 64_000 + "x", "preset": "letter"}
    yield "brackets", {"output": "answer:" + "(" * 64_000, "preset": "letter"}
    yield "digits", {"output": "The answer is " + "1" * 32_000, "target": "1" * 32_000}
    yield "unlike words", {"output": text(16_000), "target": text(16_000), "preset": "squad"}
    yield "points", {"output": "." * 64_000}
    yield "a long target", {"output": "a" * 32_000, "target": "a" * 16_000, "preset": "ocrbench"}


def _leaderboards() -> Iterator[tuple[str, Query]]:
    def score() -> str:
        return f"{_random.randrange(10**27)}/{_random.randrange(10**27, 10**28)}"

    models = "\n".join(
        "\t".join([name, *(score() for _ in range(9))]) for name in WORDS[: limits.MODELS]
    )
    yield "30 models", {"tool": "average", "models": models, "sizes": "999999937"}
    yield "pass@k", {"tool": "pass_at_k", "n": "1000", "c": "37", "k": "500"}
    yield (
        "10 answers",
        {"tool": "exact_match", "prediction": text(5_000), "answers": lines(10, 2_500)},
    )
    yield (
        "10 long targets",
        {"tool": "edit_similarity", "doc_output": "ab" * 2_500, "doc_answers": lines(10, 2_500)},
    )
    yield "a long search", {"search": text(16_000, WORDS)}


def _benchmark() -> Iterator[tuple[str, Query]]:
    yield "16,000 verdicts", {"table": table("correct", text(16_000, "01", ""))}
    groups = table("correct,group", ((n % 2, n // 2) for n in range(5_000)))
    yield "2,500 groups", {"table": groups, "combine": "sum"}
    yield (
        "10,000 outputs",
        {
            "table": table("output,target", ((n % 7, n % 5) for n in range(10_000))),
            "preset": "squad",
        },
    )
    yield (
        "1,000 subjects",
        {"table": table("subject,correct", ((WORDS[n // 6], n % 3 % 2) for n in range(6_000)))},
    )
    yield (
        "8,000 tries of an item",
        {"table": table("id,correct", ((n % 2, n % 3 % 2) for n in range(8_000)))},
    )
    names = WORDS[:200]
    samples = [
        {
            "doc_id": n,
            "doc": {},
            "target": "1",
            "resps": [["1"]],
            "filtered_resps": ["1"],
            "metrics": names,
            **dict.fromkeys(names, n % 2),
        }
        for n in range(15)
    ]
    yield (
        "200 metrics",
        {"table": "\n".join(json.dumps(x, separators=(",", ":")) for x in samples)},
    )


def _exploring(page: str) -> Iterator[tuple[str, Query]]:
    """Yield links with the most exploring that needs no click, and the longest such pin."""
    for words in 50, 250:
        texts = pair(partial(text, words, "ab"), 1, variant="W")
        call = {"candidate": text(700, "ab"), "references": [text(700, "ab")]}
        settings = {"rouge": {"variant": "W", "weight": AWKWARD}, "chrf": {"beta": AWKWARD}}
        pinned = json.dumps({page: call | settings.get(page, {})})
        for view in "words", "length", "edits":
            yield (
                f"{view} of {words} words, and a pin",
                {**texts, "explore": view, "pinned": pinned},
            )


def _practice() -> Iterator[tuple[str, Query]]:
    yield (
        "an exercise to mark",
        {"practice": "true", "level": "2", "exercise": "999", "answer": "0.123"},
    )


def _arena() -> Iterator[tuple[str, Query]]:
    def wins(pairs: Iterable[tuple[int, int]], count: int) -> str:
        return "\n".join(f"{WORDS[a]}\t{WORDS[b]}\t{count}\t9" for a, b in pairs)

    size = limits.ARENA_MODELS
    chain = wins(((n, n + 1) for n in range(size - 1)), 1_900)
    yield "a chain of 500 models", {"wins": chain, "resamples": "10000"}
    web = wins(((n, (n + gap) % size) for n in range(size) for gap in (1, 7, 31, 101)), 9)
    yield "2,000 pairs", {"wins": web, "resamples": "10000", "why": "1234.5"}
    yield "a sweep", {"wins": wins(product(range(8), range(8, 16)), 9), "explore": "wins"}


def _home() -> Iterator[tuple[str, Query]]:
    header = ",".join(LETTERS[:12])
    wide = table(header, ([_random.randrange(9) for _ in range(12)] for _ in range(1_000)))
    yield "twelve unnamed columns", {"data": wide}
    yield "two tables", {"data": wide, "data2": wide}
    yield (
        "twelve columns of words",
        {"data": table(header, (_random.choices(WORDS, k=12) for _ in range(1_000)))},
    )
    yield "two texts", {"data": lines(500, 14, WORDS), "data2": lines(500, 14, WORDS)}


# The query parameters of each link, by page and then by the link's name.
LINKS = {
    "": dict(_home()),
    "counts": dict(_counts()),
    "classes": dict(_classes()),
    "thresholds": dict(_thresholds()),
    "calibration": dict(_calibration()),
    "multilabel": dict(_multilabel()),
    "judge": dict(_judge()),
    "aspects": dict(_aspects()),
    "entities": dict(_entities()),
    "bleu": dict([*_bleu(), *_exploring("bleu"), *_practice()]),
    "rouge": dict([*_rouge(), *_exploring("rouge"), *_practice()]),
    "chrf": dict([*_chrf(), *_exploring("chrf")]),
    "wer": dict(_wer()),
    "bertscore": dict(_bertscore()),
    "compare": dict(_compare()),
    "corpus": dict(_corpus()),
    "perplexity": dict(_perplexity()),
    "ranking": dict(_ranking()),
    "choices": dict(_choices()),
    "extraction": dict(_extraction()),
    "leaderboards": dict(_leaderboards()),
    "benchmark": dict(_benchmark()),
    "difference": dict(_difference()),
    "arena": dict(_arena()),
}
