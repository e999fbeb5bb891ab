"""What people call the columns that we need."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..core.source import Input

# Who gave a column: people, whose answers count as right, or the model that is being scored.
Side = Literal["gold", "model"]


class Role(NamedTuple):
    """Names are spelled as `plain` gives them, the surest first.

    A `vague` name, such as "summary", fills the role only if no other column says its side.
    """

    keyword: str
    meaning: str
    names: Sequence[str]
    vague: Sequence[str] = ()
    side: Side | None = None
    is_numeric: bool = False
    # Columns that hold something else, and so get the role only by being chosen.
    never: Sequence[str] = ()
    # Whether two different columns that both have one of its names are a question.
    is_single: bool = False
    # Whether a second column of the same name is used too, and so is no question.
    takes_several: bool = False


def plain(name: str) -> str:
    """y_true, yTrue and "Y true (0/1)" are one name."""
    return re.sub(r"\(.*?\)|[\W_]", "", name[:60].casefold())


def are_namesakes(first: str, second: str) -> bool:
    """Say whether two columns had one name until pandas, or our reader, told them apart."""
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
    is_single=True,
)
PREDICTED = Role(
    "predicted",
    "predicted labels",
    _names(
        "ypred predlabel predlabels predicted predictedlabel predictedlabels predictedclass "
        "prediction predictions predictedaspect predaspect pred preds yhat"
    ),
    side="model",
    is_single=True,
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
    is_single=True,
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
# The other names of a run's columns, such as "right" and "pass", are labels as often as headings.
KNOWN |= frozenset(_names("verdict iscorrect correct isright rightwrong"))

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
# Alone, these head the name of a model, a flag or a statistic as often as an answer.
_NEED_A_NOUN = {"model", "system", "machine", "gen", "correct", "annotator", "ground", "estimate"}


def _words_in(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:60])
    return re.findall(r"[^\W\d_]+|\d+", spaced.casefold())


def side_of(name: str) -> Side | None:
    """The side that a word in the name points to. A "predicted target" is the model's."""
    for side, pattern in _SIDE_WORDS.items():
        if any(map(pattern.fullmatch, _words_in(name))):
            return side
    if plain(name) in PREDICTED.names:
        return "model"
    return "gold" if plain(name) in ACTUAL.names else None


def says_its_side(name: str) -> bool:
    """Whether the whole name is a side and nouns: "human_translation", but not "model_name"."""
    sided = [word for word in _words_in(name) if not _NOUNS.fullmatch(word)]
    return bool(sided) and all(map(side_of, sided)) and plain(name) not in _NEED_A_NOUN


def is_heading(cell: str) -> bool:
    return plain(cell) in KNOWN or (len(cell) <= 60 and says_its_side(cell))


def table_inputs(roles: Sequence[Role]) -> list[Input]:
    """A command's table, and the flags that correct how it is read."""
    return [
        Input("file", "CSV, TSV, xlsx, JSON or JSON Lines", "file"),
        *(Input(role.keyword, f"the column of the {role.meaning}") for role in roles),
        Input("header", "whether the table has a header row; default: work it out", "switch"),
    ]
