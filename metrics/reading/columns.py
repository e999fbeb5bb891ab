"""What people call the columns that we need."""

import re
from typing import NamedTuple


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
