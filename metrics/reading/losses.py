"""A mean loss that a training script printed by name, such as `eval_loss: 0.8734`."""

import re

from ..checks import parse_number, quoted
from ..questions import Option, Question
from .pasted import Entry, Pasted

_NAMED = re.compile(
    r"""(?ix)(?<![\w/])
    (?P<name>(?:(?:train|training|val|valid|validation|eval|test|mean|average|avg)[ ])?
             (?:[a-z]+[_/])*(?:loss|nll|cross[ _-]?entropy))
    ['"]?(?:[ \t]*+[:=,;][ \t]*+|[ \t]++)(?:[\w.]+\()?
    (?P<value>\d+(?:[.,]\d+)?(?:e[-+]?\d+)?)(?![\d.%/])"""
)
_OTHER_FIGURE = re.compile(r"(?i)acc|epoch|step|\blr\b|perplexity|ppl|runtime|[a-z]_[a-z]|[{=]")
# A log that is longer than this is not searched.
_CHARACTERS = 200_000


def named_loss(text: str, chosen: str | None = None) -> Pasted | None:
    """Return the one loss in a printout, or ask which of several is meant; None if it has none."""
    if len(text) > _CHARACTERS or "ogprob" in text:
        return None
    found = {x["value"].replace(",", "."): x["name"] for x in _NAMED.finditer(text)}
    # In a list of tokens and their probabilities, "loss" may be one of the tokens.
    is_a_token = set(found.values()) <= {"loss", "Loss"} and not _OTHER_FIGURE.search(text)
    if not found or (
        is_a_token and len(re.findall(r"(?m)\d\s*$", text)) > text.lower().count("loss")
    ):
        return None
    picked = [x for x in found if chosen and parse_number(x) == parse_number(chosen)]
    if len(found) > 1 and not picked:
        raise Question(
            "This printout holds several losses. The perplexity of which one do you want?",
            [
                Option(f"{name}: {value}", {"loss": value})
                for value, name in reversed(found.items())
            ],
        )
    value = (picked or list(found))[0]
    says = f"Read {quoted(found[value])} as the mean loss: −log p of an average token."
    return Pasted([[Entry(b"average token", f"-{value}")]], "a printout", are_logs=True, says=says)
