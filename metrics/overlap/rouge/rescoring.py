"""What scoring ROUGE again costs `why`, which depends more on the variant than on the length."""

from collections.abc import Sequence

from ...text.texts import Text
from ...working.budget import FORMULA, Budget, Rescore
from ...working.explanation import Arguments, Explanation
from ..cost import about_tokens, every_text, slowness
from .formula import RougeWorking
from .score import rouge
from .settings import RougeSettings, rouge_settings
from .skip import MOST_LISTED

# So many cells of a table, or steps back through one, make a unit of the budget.
_CELLS, _STEPS = 100, 10


def _cost_of_overlap(candidate: Text, reference: Text, settings: RougeSettings) -> int:
    m, n = len(reference), len(candidate)
    cost = FORMULA // 2 + (m + n) // 3
    if settings.family == "W":
        cost += m * n // _CELLS + min(m, n) * 3
    if settings.family in ("S", "SU"):
        reach = max(m, n) if settings.distance is None else settings.distance + 1
        cost += min(max(m, n) * reach, MOST_LISTED) + m + n
    if settings.family == "Lsum" or (settings.like_perl and settings.family in ("L", "W")):
        cost += (m * len(candidate.lines) + n * len(reference.lines)) * 2 // _STEPS
    return cost


def rescorer(e: Explanation[RougeWorking], keys: Sequence[str], budget: Budget) -> Rescore:
    tokens = about_tokens(every_text(e))

    def rescore(changes: Arguments) -> Explanation[object]:
        inputs = {name: changes.get(name, value) for name, value in e.inputs.items()}
        chosen = {name: x for name, x in {**e.settings, **changes}.items() if name not in inputs}
        settings, typed = rouge_settings(**chosen), [inputs["candidate"], *inputs["references"]]
        # The texts are cut twice: here, to see what the rest will cost, and then for the score.
        budget.spend(tokens * slowness(settings.tokenizer, settings.stem))
        ours, *theirs = (Text("Reference", text, settings.tokenizing) for text in typed)
        if max(map(len, [ours, *theirs])) <= settings.token_limit:
            budget.spend(sum(_cost_of_overlap(ours, text, settings) for text in theirs))
        return rouge(**inputs, **chosen, progress=budget.progress)

    return rescore
