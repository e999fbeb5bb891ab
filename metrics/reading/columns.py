"""The roles that a table's columns can have, and the column names that suggest each role.

`Sheet.assign`, in sheet.py, uses these to decide which column has which role.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..core.source import Input

# Who produced a column: people ("gold"), whose answers count as right, or the model being scored.
Side = Literal["gold", "model"]


class Role(NamedTuple):
    """A purpose that a column can serve, such as holding the actual labels.

    `keyword` is the argument with which a user chooses the column, and `meaning` is the role's name
    in messages. `names` are the column names that suggest the role, spelled as `plain` returns
    them, with the most certain first. A `vague` name, such as "summary", fills the role only if no
    other column's name clearly states the role's side.
    """

    keyword: str
    meaning: str
    names: Sequence[str]
    vague: Sequence[str] = ()
    side: Side | None = None
    is_numeric: bool = False
    # Names of columns that hold something else, and so get the role only if the user chooses them.
    never: Sequence[str] = ()
    # Whether to ask the user when two columns with different contents both have one of its names.
    asks_if_several: bool = False
    # Whether a second column of the same name is used too, so that the user need not choose.
    takes_several: bool = False


def plain(name: str) -> str:
    """Return a column name in lower case, without spaces, punctuation or text in parentheses.

    So y_true, yTrue and "Y true (0/1)" all become "ytrue".
    """
    return re.sub(r"\(.*?\)|[\W_]", "", name[:60].casefold())


def are_namesakes(first: str, second: str) -> bool:
    """Return whether two columns had the same name until pandas or our reader added a suffix."""
    original, other = (plain(re.sub(r"(\.\d+|_[xy])$", "", name)) for name in (first, second))
    return original == other != ""


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


ACTUAL = Role(
    "actual",
    "actual labels",
    _names(
        "ytrue truelabel truelabels actual actuallabel actualclass trueclass gold goldlabel "
        "goldlabels goldaspect trueaspect groundtruth truth ytest"
    ),
    vague=_names("label labels target expected observed obs reference class y"),
    side="gold",
    asks_if_several=True,
)
PREDICTED = Role(
    "predicted",
    "predicted labels",
    _names(
        "ypred predlabel predlabels predicted predictedlabel predictedlabels predictedclass "
        "prediction predictions predictedaspect predaspect pred preds yhat"
    ),
    side="model",
    asks_if_several=True,
)
SCORE = Role(
    "score",
    "scores",
    _names(
        "score scores yscore yscores prob probs proba yprob yproba probability probabilities "
        "logit logits margin ypredproba ypredprob predproba predprob predictproba predscore "
        "predictedprob predictedprobability predictionscore"
    ),
    vague=_names("confidence conf"),
    side="model",
    is_numeric=True,
)
TEXT = Role("text", "texts", _names("text texts review reviews sentence comment"))
CANDIDATE = Role(
    "candidate",
    "candidates",
    _names("candidate candidates hypothesis hypotheses hyp prediction predictions mt generated"),
    vague=_names("output translation summary"),
    side="model",
    asks_if_several=True,
)
REFERENCE = Role(
    "reference",
    "references",
    _names("references reference refs ref reference0 ref0 reference1 ref1 target gold highlights"),
    vague=_names("label labels summary translation output"),
    side="gold",
    takes_several=True,
)
TOKEN = Role("token", "tokens", _names("token tokens word words piece"))
LOGPROB = Role(
    "logprob",
    "probabilities or their logarithms",
    _names("logprob logprobs logprobability logp probability probabilities prob probs"),
    is_numeric=True,
)

_ROLES = ACTUAL, PREDICTED, SCORE, TEXT, CANDIDATE, REFERENCE, TOKEN, LOGPROB
KNOWN = frozenset(name for role in _ROLES for name in [*role.names, *role.vague])
# Only these names for a benchmark run's verdicts count as known headings. Others, such as "right"
# and "pass", are labels as often as headings.
KNOWN |= frozenset(_names("verdict iscorrect correct isright rightwrong"))
# An arena's headings model_a and model_b are left out, because they are also values of winner.
KNOWN |= {"winner"}

# The plain names of a judge's verdicts on a pair of answers, before and after they are swapped.
_VERDICT = r"(verdict|winner|judge?ment|order)?"
ORDER_HEADINGS = [
    re.compile(f"{_VERDICT}({order}){_VERDICT}")
    for order in (
        r"first|original|forward|ab|g1|order1|(model)?[1a]first",
        r"swapped|swap|reversed?|flipped|ba|g2|order2|(model)?[2b]first",
    )
]

# A name that is not listed above is read word by word: "real_class", "System output".
_SIDE_WORDS: dict[Side, re.Pattern[str]] = {
    "model": re.compile(
        r"y?pred(s|ict|icts|icted|ictions?)?|y?hat|guess(ed|es)?|estimated?|inferred|fitted"
        r"|hyps?|hypothes[ie]s|cands?|candidates?|generat(ed|ions?)|gen|model|system|sys|machine|mt"
    ),
    "gold": re.compile(
        r"y?true|truth|ground|gt|actuals?|real|gold|golden|refs?|references?|targets?|tgt|human"
        r"|manual|expert|annotat(ed|ion|or)|expected|observed|obs|correct"
    ),
}
_NOUNS = re.compile(
    r"y|\d+|standard|class(es)?|categor(y|ies)|summar(y|ies)"
    r"|(label|tag|aspect|value|answer|text|sentence|output|response|completion|translation"
    r"|caption|transcript|transcription)s?"
)
# Without a noun, these words often name a column of model names, flags or statistics.
_NEED_A_NOUN = {"model", "system", "machine", "gen", "correct", "annotator", "ground", "estimate"}


def words_in(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:60])
    return re.findall(r"[^\W\d_]+|\d+", spaced.casefold())


def side_of(name: str) -> Side | None:
    """Return the side, "gold" or "model", that a word in a column name indicates, or None.

    The model's words take priority, so "predicted target" is the model's.
    """
    for side, pattern in _SIDE_WORDS.items():
        if any(map(pattern.fullmatch, words_in(name))):
            return side
    if plain(name) in PREDICTED.names:
        return "model"
    return "gold" if plain(name) in ACTUAL.names else None


def says_its_side(name: str) -> bool:
    """Return whether a name consists only of words for a side and generic nouns.

    "human_translation" does, but "model_name" does not.
    """
    sided = [word for word in words_in(name) if not _NOUNS.fullmatch(word)]
    return bool(sided) and all(map(side_of, sided)) and plain(name) not in _NEED_A_NOUN


def is_heading(cell: str) -> bool:
    """Return whether a cell is a known column name, or a name that clearly states its side."""
    return plain(cell) in KNOWN or (len(cell) <= 60 and says_its_side(cell))


def names_both_orders(row: Sequence[str]) -> bool:
    return all(any(heading.fullmatch(plain(cell)) for cell in row) for heading in ORDER_HEADINGS)


def table_inputs(roles: Sequence[Role]) -> list[Input]:
    """Return a command's inputs for a table: the file, and flags that correct how it is read."""
    return [
        Input("file", "CSV, TSV, xlsx, JSON or JSON Lines", "file"),
        *(Input(role.keyword, f"the column of the {role.meaning}") for role in roles),
        Input("header", "whether the table has a header row; default: work it out", "switch"),
    ]
