"""A mean loss that a training script printed by name, such as `eval_loss: 0.8734`."""

import re

from ..checks import InputError, parse_number, quoted
from ..questions import Option, Question
from .pasted import Entry, Pasted

_NAMED = re.compile(
    r"""(?ix)(?<![\w/])
    (?P<name>(?:(?:train|training|val|valid|validation|eval|test|mean|average|avg)[ ])?
             [a-z_/]{0,40}?(?:loss|nll|cross[ _-]?entropy))
    ['"]?(?:[ \t]*+[:=,;][ \t]*+|[ \t]++)(?:[\w.]+\()?
    (?P<value>(?:\d+(?:[.,]\d+)?|\.\d+)(?:e[-+]?\d+)?)(?![\d.%/])"""
)
_OTHER_FIGURE = re.compile(r"(?i)(\b(acc|accuracy|epoch|step|lr|ppl|perplexity)|\w_\w+)\W? ?[:=]")
_LOSS_WORD = re.compile(r"(?i)[a-z_/]{0,40}?(loss|nll|cross[ _-]?entropy)")
_NUMBER = re.compile(r"(?<![\w.:])[-−]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:e[-+]?\d+)?")
_NO_PROBABILITY = re.compile(r"(?i)\W*(\w*(accuracy|acc|perplexity|ppl|bpb|bpc|f1))\W*[:=]")
# A log that is longer than this is not searched.
_CHARACTERS = 200_000


def named_loss(text: str, chosen: str | None = None) -> Pasted | None:
    """Return the one loss in a printout, or None if it has none. If it has several, ask which."""
    if len(text) > _CHARACTERS or "ogprob" in text:
        return None
    found = {x["value"].replace(",", "."): x["name"] for x in _NAMED.finditer(text)}
    if len(numbers := _NUMBER.findall(text)) == 1 and numbers[0][0] not in "-−":
        if word := _LOSS_WORD.search(text):
            found = found or {numbers[0].replace(",", "."): word[0]}
        elif other := _NO_PROBABILITY.match(text):
            raise InputError(
                f"{quoted(other[1])} is neither a token’s probability nor a loss. Give the loss, "
                "as in “eval_loss: 2.31”, or a probability for each token."
            )
    # In a list of tokens and their probabilities, "loss" may be one of the tokens.
    are_words = all(name.isalpha() for name in found.values()) and not _OTHER_FIGURE.search(text)
    if not found or (are_words and len(numbers) > max(1, len(_NAMED.findall(text)))):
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
    says = f"We read {quoted(found[value])} as the mean loss: −log p of an average token."
    return Pasted(
        [[Entry(b"(average)", f"-{value}")]],
        "a printout",
        are_logs=True,
        base="2" if "bits" in text else None,
        says=says,
    )
