"""The labels in one cell: typed with separators, or printed by Python or JSON."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress

from .. import checks, limits
from ..checks import InputError, quoted
from ..questions import Option, Question
from .cells import label_name
from .columns import plain
from .kinds import FLAGS, SAMPLE
from .literals import CLASS, literal_in
from .writing import as_json

NO_LABEL = {"", "none", "null", "n/a", "na", "nan", "#n/a", "<na>", "-", "–", "—"}
# The characters that may stand between the labels of a cell, and what a question calls them.
SEPARATORS = {
    "bar": "|",
    "semicolon": ";",
    "comma": ",",
    "any": "|;,",
    "space": " ",
    "plus": "+",
    "none": "",
}
SEPARATOR_NAMES = {
    "bar": "A vertical bar",
    "semicolon": "A semicolon",
    "comma": "A comma",
    "any": "A bar, a semicolon or a comma",
    "space": "A space",
    "plus": "A plus sign",
    "none": "Nothing: each cell is one label",
}
_PRINTED = re.compile(r"(?s)[\[({].*[])}]|(array|list|frozenset|set|tensor)\(.*\)")
_WORD_IN_BRACKETS = re.compile(r"[\[({]+\s*[^\W\d](?!\w*[.(])")
# A label that can be written without quotation marks.
_PLAIN = re.compile(r"\w([\w &/:+#-]*[\w+#])?")
# As a sentiment, a dash is a minus.
_NO_SENTIMENT = NO_LABEL - {"-"}
SENTIMENTS = {
    **dict.fromkeys(["positive", "pos", "+"], "positive"),
    **dict.fromkeys(["negative", "neg", "-"], "negative"),
    **dict.fromkeys(["neutral", "neu", "0"], "neutral"),
}
_POLARITIES = {"1": "positive", "-1": "negative"}
_ASPECT_KEY = re.compile(r"aspect(term|category)?|term|category|target|label|name|feature|entity")
_SENTIMENT_KEY = re.compile(r"(aspect)?(sentiment|polarity)")

_WORD = "(positive|negative|neutral)"
# Other ways to attach a sentiment, each with its usual spelling.
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), usual)
    for pattern, usual in [
        ("[−–]", "-"),
        (rf"\(([^(),]{{1,200}}), ?{_WORD}\)", r"\1:\2"),
        (rf" ?\({_WORD}\)", r":\1"),
        (rf"(?: - | ?[=#] ?){_WORD}\b", r":\1"),
        (r"(?<=\w) ?\(([+0-])\)", r"\1"),
        (r"(?<=\w) ([+-])(?= *(?:[;,|\n]|$)| \w[\w +-]{0,200} [+-]$)", r"\1"),
        (r"(?<![^;,|\n])( ?)([+-])([^\W\d][\w ]{0,200})(?![^;,|\n])", r"\1\3\2"),
    ]
]
_BETWEEN_LABELS = re.compile(
    r"[;,|\n]|(?:(?<=\w[+-])|(?<=[^\W\d]0)|(?<=:positive)|(?<=:negative)|(?<=:neutral)) +(?=\w)"
)
# Labels already in the usual spelling, separated by semicolons. They need none of the rules above.
_USUAL = re.compile(r"(?:\w++(?::\w++|[+-])?(?:; ?|$))*+")


def _typed(cell: str) -> list[str]:
    if _USUAL.fullmatch(cell):
        return [part for part in cell.replace(";", " ").split() if part.lower() not in NO_LABEL]
    for pattern, usual in _SPELLINGS:
        cell = pattern.sub(usual, cell)
    parts = (part.strip() for part in _BETWEEN_LABELS.split(cell))
    return [part for part in parts if part.lower() not in NO_LABEL]


def check_labels(count: int) -> None:
    if count > limits.CLASSES:
        raise InputError(
            f"The table has more than the limit of {limits.CLASSES:,} different labels."
        )


def _is_sentiment(value: object) -> bool:
    return isinstance(value, str) and value.strip().lower() in SENTIMENTS and value != "0"


def _pair(aspect: object, sentiment: object) -> list[str]:
    name, sentiment_name = str(aspect).strip(), str(sentiment).strip()
    if sentiment_name.lower() in _NO_SENTIMENT:
        return [] if name.lower() in NO_LABEL else [name]
    return [f"{name}:{_POLARITIES.get(sentiment_name, sentiment_name)}"]


def _from_mapping(fields: Mapping[object, object]) -> list[str]:
    """Return the labels in a dict, which may have any of three forms.

    {"aspect": "soup", "sentiment": "positive"}, {"soup": "positive"} or {"aspects": [...]}.
    """
    named = {plain(str(key)): value for key, value in fields.items()}
    aspects = [value for key, value in named.items() if _ASPECT_KEY.fullmatch(key)]
    sentiments = [value for key, value in named.items() if _SENTIMENT_KEY.fullmatch(key)]
    if aspects and (sentiments or not _is_sentiment(aspects[0])):
        return _pair(aspects[0], sentiments[0] if sentiments else None)
    labels = []
    for key, value in fields.items():
        if key == CLASS:
            continue
        if isinstance(value, list | dict):
            labels += labels_in(value)
        elif isinstance(value, bool):
            labels += [str(key)] if value else []
        elif str(value).strip().lower() not in _NO_SENTIMENT:
            labels += _pair(key, value)
    return labels


def _from_group(group: list[object]) -> list[str]:
    """Return the label for a list that holds an aspect and its sentiment.

    The words of the opinion may stand between or after the two, and are ignored.
    """
    if len(group) < 2:
        return labels_in(group)
    sentiments = [item for item in group[1:] if _is_sentiment(item)]
    if sentiments or len(group) == 2:
        return _pair(group[0], sentiments[0] if sentiments else group[1])
    raise InputError(f"{quoted(group)} names no sentiment. Write (aspect, sentiment).")


def labels_in(answer: object) -> list[str]:
    """Return the labels in a list, tuple, set or dict. Each string within it is one label."""
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        name = str(answer).strip()
        return [] if name.lower() in NO_LABEL else [name]
    if isinstance(answer, Mapping):
        return _from_mapping(answer)
    items = list(answer)
    is_pair = 1 < len(items) < 5 and isinstance(items[0], str) and not _is_sentiment(items[0])
    if is_pair and any(map(_is_sentiment, items[1:])):
        return _from_group(items)
    labels = []
    for item in items:
        labels += _from_group(list(item)) if isinstance(item, list | tuple) else labels_in(item)
    return labels


def split_labels(cell: str) -> list[str]:
    checks.at_most(len(cell), limits.CHARACTERS, "A cell of labels", "characters")
    cell = cell.strip()
    if not is_printed(cell):
        return _typed(cell)
    has_quotes = re.search(r"""[\[({,=] ?['"]""", cell)
    if not has_quotes and _WORD_IN_BRACKETS.match(cell):
        # Words in brackets were typed, not printed.
        return _typed(cell if cell[0] == "(" else cell[1:-1])
    parsed = literal_in(cell)
    if isinstance(parsed, list) and all(
        isinstance(x, str) and not _is_sentiment(x) for x in parsed
    ):
        return [label for item in parsed for label in _typed(item)]
    if parsed is not None:
        return labels_in(parsed)
    if has_quotes:
        raise InputError(f"{quoted(cell)} starts as a Python or JSON list, but is not a valid one.")
    return _typed(cell if cell[0] == "(" else cell[1:-1])


def is_printed(cell: str) -> bool:
    """Return whether a cell holds its labels in brackets, as Python and JSON print them."""
    return bool(_PRINTED.fullmatch(cell))


def separator_of(cells: Sequence[str]) -> str:
    """Return the name of what separates the labels in these cells, or ask what that is."""
    typed = [cell for cell in cells if not is_printed(cell)]
    written = "".join(typed)
    found = [name for name in ("bar", "semicolon", "comma") if SEPARATORS[name] in written]
    if len(found) == 1:
        return found[0]
    if found:
        raise _which_separator(typed, [*found, "any"])
    sample = typed[:SAMPLE]
    for name in "space", "plus":
        mark = SEPARATORS[name]
        parts = Counter(x for cell in sample for x in set(filter(None, cell.split(mark))))
        if mark == " " and mark in written and all(map(str.isdecimal, parts)):
            return name
        # A part that occurs in only one kind of cell, as "York" does, is no label of its own.
        joins = (cell for cell in sample if mark in cell.strip(mark))
        if suspects := [cell for cell in joins if any(parts[x] > 1 for x in cell.split(mark))]:
            raise _which_separator(suspects, [name, "none"])
    return "none"


def _which_separator(cells: Sequence[str], names: Sequence[str]) -> Question:
    example = next(cell for cell in cells if SEPARATORS[names[0]] in cell)
    return Question(
        f"What separates the labels in a cell such as {quoted(example)}?",
        [Option(SEPARATOR_NAMES[name], {"separator": name}) for name in names],
    )


def plain_labels(cell: str, separator: str) -> list[str]:
    """Return the labels of a stripped cell. Unlike `split_labels`, this reads no sentiments."""
    checks.at_most(len(cell), limits.CHARACTERS, "A cell of labels", "characters")
    if cell.lower() in NO_LABEL or cell in ("set()", "{}"):
        return []
    marks = SEPARATORS[separator]
    if is_printed(cell):
        if not re.search(r"""['"]""", cell) and _WORD_IN_BRACKETS.match(cell):
            # Words in brackets were typed, not printed.
            cell, marks = cell[1:-1], SEPARATORS["any"]
        elif isinstance(items := literal_in(cell), list | tuple):
            return [label_name(item) for item in items if item is not None]
        else:
            raise InputError(f"{quoted(cell)} has brackets, but is not a valid list of labels.")
    elif re.match(r"""\[\s*['"\d]""", cell):
        raise InputError(f"{quoted(cell)} starts a list, but its closing bracket is missing.")
    parts = re.split(f"[{re.escape(marks)}]", cell) if marks else [cell]
    return list(filter(None, map(str.strip, parts)))


def written_sets(labels: Sequence[str], rows: Iterable[Iterable[bool]]) -> str:
    """Return a line for each row of flags, which `plain_labels` reads as the labels it marks."""
    if all(_PLAIN.fullmatch(x) and x.lower() not in NO_LABEL | FLAGS.keys() for x in labels):
        lines = (", ".join(compress(labels, row)) for row in rows)
    else:
        sets = (list(compress(labels, row)) for row in rows)
        lines = (f"{{{as_json(names)[1:-1]}}}" if names else "" for names in sets)
    return "\n".join(line or "none" for line in lines)
