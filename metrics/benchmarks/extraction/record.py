"""The record of answer extraction, with its code snippets."""

from collections.abc import Iterator

from ...core.explanation import Arguments, Explanation
from ...core.metric import SCORE, Diagnostics, Metric, Result
from ...core.mistakes import COMMON
from ...core.routes import Link, parted
from ...core.settings import Alternatives, Choice
from ...core.snippet import Files, Snippet
from ...core.source import Input, Source
from ..choices.record import CHOICES
from .mistakes import MISTAKES
from .procedures import PRESETS, Reading
from .rules import RULES, WRAPPERS, Marking, spelled
from .score import extract_answer

_GSM8K = r"""
def clean(text):
    for ignored in ",", r"\$", "(?s).*#### ", r"\.$":
        text = re.sub(ignored, "", text)
    return text.lower()

answers = [match[match.lastindex] for match in re.finditer(r"{pattern}", output)]
print(int(bool(answers) and clean(answers[{place}]) == clean(target)))
"""
_SIMPLE_EVALS = """
for wrapper in {wrappers!r}:
    output = output.replace(wrapper, "")
match = re.search(r"{pattern}", output)
print(int(bool(match) and match[1] == target))
"""
_SQUAD = r"""
def clean(text):
    text = "".join(c for c in text.lower() if c not in string.punctuation)
    return re.sub(r"\b(a|an|the)\b", " ", text).split()

print(int(clean(output) == clean(target)))
"""
_CODE = {
    **dict.fromkeys(["gsm8k-flexible", "gsm8k-strict", "gsm8k-cot"], _GSM8K),
    "simple-evals": _SIMPLE_EVALS,
    "squad": _SQUAD,
}


def snippets(e: Explanation[Marking | Reading], files: Files | None) -> Iterator[Snippet]:
    if not (code := _CODE.get(e.settings["preset"])) or isinstance(e.detail, Reading):
        return
    rule = e.detail.rule
    imports = "import re\nimport string\n" if code is _SQUAD else "import re\n"
    texts = f"\noutput = {e.detail.output!r}\ntarget = {e.detail.target!r}\n"
    pattern, place = rule.pattern and rule.pattern.pattern, 0 if rule.takes == "first" else -1
    code = code.format(pattern=pattern, place=place, wrappers=WRAPPERS)
    yield Snippet("Python’s standard library", imports + texts + code, ["correct"], ["preset"])


def _what_it_takes(_: Explanation[object], other: Explanation[object]) -> str:
    assert isinstance(other.detail, Marking | Reading)
    answer = other.detail.answer
    return "it finds no answer" if answer is None else f"it takes {spelled(answer)}"


def _rules_to_try(e: Explanation[object]) -> Alternatives:
    """Return the rules that `why` tries. VLMEvalKit's are tried only in place of each other."""
    names = RULES if isinstance(e.detail, Marking) else PRESETS
    return {name: PRESET.options[name] for name in names}


def _link_keys(e: Explanation[object]) -> Arguments:
    return {**e.inputs, "choices": parted(e.inputs.get("choices", ()))}


PRESET: Choice = Choice(
    "preset",
    "Extraction rule",
    {key: f"{rule.title}: {rule.looks_for}" for key, rule in PRESETS.items()},
    default="gsm8k-flexible",
    tries=_rules_to_try,
    rarity=COMMON,
    effect=_what_it_takes,
)
EXTRACT_ANSWER = Metric(
    score=extract_answer,
    title="answer extraction",
    summary="find the answer in a model's output, and compare it with the target",
    source=Source(
        [
            Input("output", "what the model wrote", required=True, flags=["-o", "--output"]),
            Input("target", "the right answer", required=True, flags=["-t", "--target"]),
            CHOICES._replace(required=False),
            Input("judge", "a judge model's answer, for a rule that would ask one"),
        ],
        example={"output": "She needs 3 boxes, since each holds 2.", "target": 3},
        perfect={"output": "She needs 3.", "target": "6 / 2 = 3\n#### 3"},
    ),
    settings=[PRESET],
    results={"correct": SCORE, "found": Result(checkable=False)},
    usual=["correct"],
    diagnostics=Diagnostics(
        also_called={"correct": ["exact_match", "accuracy"]},
        size=lambda e: len(e.inputs["output"]) // 20,
        hint=lambda e, number: (
            ""
            if number in (0, 1, 100) or e.settings["preset"] == "mm-vet"
            else "One answer scores 1 or 0. A number between them is a mean over many answers."
        ),
    ),
    mistakes=MISTAKES,
    snippets=snippets,
    link=Link("extraction", _link_keys),
)
