"""How texts reach the pages of the text metrics: in a link, or from `explain` and Home."""

from collections.abc import Sequence

from ..checks import InputError
from ..core.explanation import Arguments, Explanation
from ..core.routes import Intake, Link
from ..reading.recognition import holds_lines_of_texts, holds_table_of_texts, holds_two_texts
from ..reading.writing import as_json

TWO_TEXTS = Intake(
    "a candidate text and its reference",
    holds_two_texts,
    ["candidate", "reference"],
    is_typed=True,
    is_last_resort=True,
)


def numbered_keys(name: str, texts: Sequence[str]) -> dict[str, str]:
    """Return the keys of a page's numbered boxes, such as reference and reference2."""
    if texts[1:] and not all(map(str.strip, texts)):
        raise InputError(
            f"A link cannot hold an empty {name} among others: the page leaves it out."
        )
    return {f"{name}{n if n > 1 else ''}": text for n, text in enumerate(texts, 1)}


def pair_keys(e: Explanation[object]) -> Arguments:
    return {
        "candidate": e.inputs["candidate"],
        **numbered_keys("reference", e.inputs["references"]),
    }


def link_of_test_set(metric: str) -> Link:
    def keys(e: Explanation[object]) -> Arguments:
        pairs = zip(e.inputs["candidates"], e.inputs["references"], strict=True)
        rows = (as_json({"candidate": ours, "references": theirs}) for ours, theirs in pairs)
        return {"metric": metric, "source": "table", "table": "\n".join(rows)}

    return Link("corpus", keys, {"file": "table"})


def intakes_of_test_set(metric: str) -> list[Intake]:
    kind, table = "candidate texts and their references", {"metric": metric, "source": "table"}
    fields, lines = ["candidates", "references"], {"metric": metric, "source": "lines"}
    return [
        Intake(kind, holds_table_of_texts, ["table"], table),
        Intake(kind, holds_lines_of_texts, fields, lines, is_last_resort=True),
    ]
