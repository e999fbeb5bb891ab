"""What people call the columns that we need."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..working.source import Input


class Role(NamedTuple):
    """`names` are spelled as `plain` gives them, the surest first."""

    keyword: str
    meaning: str
    names: tuple[str, ...]


def plain(name: str) -> str:
    """y_true, yTrue and "Y true (0/1)" are one name."""
    return re.sub(r"\(.*?\)|[\W_]", "", name[:60].casefold())


def _role(keyword: str, meaning: str, names: str) -> Role:
    return Role(keyword, meaning, tuple(names.split()))


ACTUAL = _role(
    "actual",
    "actual labels",
    "ytrue truelabel truelabels actual actuallabel actualclass trueclass gold goldlabel goldlabels "
    "goldaspect trueaspect groundtruth truth ytest label labels target expected observed obs "
    "reference class y",
)
PREDICTED = _role(
    "predicted",
    "predicted labels",
    "ypred predlabel predlabels predicted predictedlabel predictedlabels predictedclass prediction "
    "predictions predictedaspect predaspect pred preds yhat",
)
SCORE = _role(
    "score",
    "scores",
    "score scores yscore yscores prob probs proba yprob yproba probability probabilities "
    "logit logits margin",
)
TEXT = _role("text", "texts", "text texts review reviews sentence comment")
CANDIDATE = _role(
    "candidate",
    "candidates",
    "candidate candidates hypothesis hypotheses hyp prediction predictions output mt translation "
    "generated summary",
)
REFERENCE = _role("reference", "references", "references reference refs ref target gold highlights")
TOKEN = _role("token", "tokens", "token tokens word words piece")
LOGPROB = _role(
    "logprob",
    "probabilities",
    "logprob logprobs logprobability logp probability probabilities prob probs",
)

_ROLES = ACTUAL, PREDICTED, SCORE, TEXT, CANDIDATE, REFERENCE, TOKEN, LOGPROB
KNOWN = frozenset(name for role in _ROLES for name in role.names)


def table_inputs(roles: Sequence[Role]) -> list[Input]:
    """A command's table, and the flags that correct how it is read."""
    return [
        Input("file", "CSV, TSV, xlsx, JSON or JSON Lines", "file"),
        *(Input(role.keyword, f"the column of the {role.meaning}") for role in roles),
        Input("header", "whether the table has a header row; default: work it out", "switch"),
    ]
