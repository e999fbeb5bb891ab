"""What the ROUGE libraries print: several variants at once, each with up to three scores."""

import re
from typing import Any

from ...working.explanation import Explanation
from ...working.printout import Clues, Printout

_VARIANT = re.compile(r"rouge_?([1-9]|lsum|l)(?:_|$)")
_SCORES = "f1", "precision", "recall"


def printed_variants(printout: Printout) -> dict[str, dict[str, str]]:
    """The scores of each variant that is named. A variant's only number is its F1."""
    found = {}
    for name, numbers in printout.numbers.items():
        if named := _VARIANT.match(name):
            # rouge_score's aggregator prints a low, a middle and a high estimate.
            scores = printout.named(_SCORES, f"{named[0]}mid_") or printout.named(_SCORES, named[0])
            if scores or name == named[0]:
                found[named[1].replace("l", "L")] = scores or {"f1": numbers[0]}
    return found


def library_of(printout: Printout) -> dict[str, str]:
    """Only rouge_score, and the libraries that follow it, spell F1 or ROUGE-Lsum like this."""
    return {"preset": "rouge-score"} if re.search("fmeasure|rougeLsum", printout.text) else {}


def clues(e: Explanation[Any], printout: Printout) -> Clues | None:
    if variants := printed_variants(printout):
        own = e.settings["variant"]
        variant = own if own in variants else next(iter(variants))
        settings = {**library_of(printout), "variant": variant}
        return Clues(variants[variant], settings, lambda x: [x.settings["variant"] == variant])
    scores = printout.named(_SCORES, "mid_") or printout.named(_SCORES)
    return Clues(scores, library_of(printout)) if scores else None
