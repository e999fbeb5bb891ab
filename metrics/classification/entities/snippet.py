"""Code that gives the same scores in seqeval."""

from collections.abc import Iterator

from ...working.explanation import Explanation
from ...working.files import Files
from ...working.recipe import Snippet
from .spans import Tagging

_IMPORTS = "from seqeval.metrics import accuracy_score, f1_score, precision_score, recall_score\n"
_SCHEMES = {"BIO": "IOB2", "BIOES": "IOBES", "BILOU": "BILOU", "IOE": "IOE2"}
_AS_BIOES = """\
# seqeval's default mode does not know L- and U-, so they become E- and S-.
actual, predicted = (
    [[{"L": "E", "U": "S"}.get(tag[0], tag[0]) + tag[1:] for tag in tags] for tags in side]
    for side in (actual, predicted)
)
"""


def _tags(e: Explanation[Tagging], files: Files | None, imports: str) -> str:
    if files:
        sides = 'actual, predicted = inputs["actual"], inputs["predicted"]\n'
        return files.reading(e.metric, imports) + sides
    return f"{imports}\nactual = {e.inputs['actual']!r}\npredicted = {e.inputs['predicted']!r}\n"


def snippets(e: Explanation[Tagging], files: Files | None) -> Iterator[Snippet]:
    scheme, imports, options = _SCHEMES[e.detail.scheme], _IMPORTS, ""
    if e.settings["strict"]:
        imports += f"from seqeval.scheme import {scheme}\n"
        options = f', mode="strict", scheme={scheme}'
    start = _tags(e, files, imports)
    if scheme == "BILOU" and not e.settings["strict"]:
        start += _AS_BIOES
    code = f"""\
{start}
for score in precision_score, recall_score, f1_score:
    print(score(actual, predicted{options}))
print(accuracy_score(actual, predicted))
"""
    yield Snippet("seqeval", code, ["precision", "recall", "f1", "token_accuracy"], ["strict"])
    macro = f'{start}\nprint(f1_score(actual, predicted, average="macro"{options}))\n'
    yield Snippet("seqeval", macro, ["macro_f1"], ["strict"])
