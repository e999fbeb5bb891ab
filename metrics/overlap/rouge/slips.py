import re

from ...text.matching import each_ngram
from ...working.evidence import Highlights
from ...working.explanation import Arguments, Explanation
from ...working.f1 import f1_slips
from ...working.slips import FormulaSlip, InputSlip, Slips
from ...working.terms import Step, Term, given
from ..cost import about_tokens, every_text
from ..layouts import AS_TEXTS
from ..slips import each_text, subword_marks, when_too_short, wrong_texts
from ..special_tokens import special_tokens
from . import coco
from .formula import RougeWorking, Scores
from .score import rouge

Rouge = Explanation[RougeWorking]


def _sentence_a_line(e: Rouge) -> Arguments | None:
    if e.settings["variant"][0] != "L":
        return None
    return each_text(e, lambda text: re.sub(r"(?<=[.!?]) +", "\n", text)) | {"variant": "Lsum"}


def _as_sets(e: Rouge, key: str) -> Term | None:
    variant, w = e.settings["variant"], e.detail
    if variant[0] not in "123456789L":
        return None
    order = int(variant) if variant.isdecimal() else 1
    ours, theirs = (set(each_ngram(t.tokens, order)) for t in (w.candidate, w.references[0]))
    shared = ours & theirs
    if variant[0] == "L":
        picture = w.overlaps[0].describe().evidence[0]
        assert isinstance(picture, Highlights)
        marked = picture.passages[1]
        shared = {(marked.tokens[m.positions[0]],) for m in marked.marks if m.state != "unmatched"}
    h, m, n = (
        given("shared", len(shared)),
        given("in reference", len(theirs)),
        given("in candidate", len(ours)),
    )
    return {"recall": h / m, "precision": h / n, "f1": 2 * h / (m + n)}[key]


def _as_pltrdy(e: Rouge, key: str) -> Term | None:
    """The PyPI package `rouge` keeps case, ends a sentence at a full stop, and ignores repeats."""
    variant = "Lsum" if e.settings["variant"] == "L" else e.settings["variant"]
    if variant[0] not in "123456789L":
        return None
    texts = each_text(e, lambda text: text.replace("\n", " ").replace(".", "\n"))
    as_typed = rouge(**texts, **AS_TEXTS, variant=variant, tokenizer="whitespace", lowercase=False)
    return _as_sets(as_typed, key)


def _coco(says: str, under: Arguments) -> FormulaSlip[RougeWorking]:
    description = coco.DESCRIPTION + says
    return FormulaSlip(
        description, ["f1"], coco.coco_rouge, under=under, effect=coco.EFFECT, in_code=True
    )


_PLTRDY = "the PyPI package rouge (pltrdy), which keeps case and counts sets"
SLIPS: Slips[RougeWorking] = [
    *wrong_texts(),
    InputSlip(
        "ROUGE-Lsum with each sentence on its own line",
        _sentence_a_line,
        goes_with=["preset", "stem"],
    ),
    subword_marks,
    special_tokens,
    _coco("", {"variant": "L"}),
    _coco(", on words split at spaces", coco.AS_TYPED),
    FormulaSlip("n-grams are counted as sets", Scores._fields, _as_sets, heavy=True),
    FormulaSlip(_PLTRDY, Scores._fields, _as_pltrdy, heavy=True),
    *f1_slips("f1"),
]


def size(e: Rouge) -> int:
    """For the slips that score again, perhaps with a line for each full stop."""
    texts = every_text(e)
    lines = sum(text.count(".") + text.count("\n") + 1 for text in texts)
    return about_tokens(texts) * (2 + lines // 20)


def slack(e: Rouge, result: Step) -> float:
    """ROUGE-1.5.5 works out F from a precision and recall that it has already rounded."""
    return 2e-5 if e.detail.settings.like_perl and result.title == "F1" else 0


def habit(start: Rouge, end: Rouge) -> str:
    perl = start.detail.settings.like_perl or end.detail.settings.like_perl
    if perl and start.detail.settings.family != "N":
        return "the Perl script’s own rule for this variant"
    return when_too_short(start, end)
