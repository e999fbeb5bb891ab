"""Code that applies a published rule with Python's standard library alone."""

from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.files import Files
from ...working.recipe import Snippet
from .marking import Marking
from .rules import WRAPPERS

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


def snippets(e: Explanation[Marking], files: Files | None) -> Iterator[Snippet]:
    if not (code := _CODE.get(e.settings["preset"])):
        return
    rule = e.detail.rule
    imports = "import re\nimport string\n" if code is _SQUAD else "import re\n"
    texts = f"\noutput = {e.detail.output!r}\ntarget = {e.detail.target!r}\n"
    pattern, place = rule.pattern and rule.pattern.pattern, 0 if rule.takes == "first" else -1
    code = code.format(pattern=pattern, place=place, wrappers=WRAPPERS)
    yield Snippet("Python’s standard library", imports + texts + code, ["correct"], ["preset"])
