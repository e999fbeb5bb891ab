"""The texts that were scored, as the start of a snippet: one candidate, or a test set."""

import io
from collections.abc import Sequence

from ..text.texts import Text
from ..text.tokenizers import Tokenizer
from ..working.explanation import Explanation
from ..working.files import Files

_TOKENIZED = "# The texts as they were scored here, with a space between tokens.\n"
_READ_LINES = """\
def lines(name):
    with open(name, encoding="utf-8") as file:
        return [line.removesuffix("\\n") for line in file]
"""


def _spaced(text: Text) -> str:
    return "\n".join(" ".join(text.tokens[i] for i in line) for line in text.lines)


def texts_as_code(candidate: Text, references: Sequence[Text], tokenized: bool = False) -> str:
    ours, *theirs = (_spaced(x) if tokenized else x.typed for x in (candidate, *references))
    code = f"candidate = {ours!r}\nreferences = {theirs!r}\n"
    return _TOKENIZED + code if tokenized else code


def _are_plain_lines(e: Explanation[object], files: Files) -> bool:
    """Whether open() gets exactly these texts: it knows no other encoding, and drops no blanks."""
    if len(files.names) < max(len(files.each), 2):
        return False
    try:
        ours, *theirs = (
            [line.removesuffix("\n") for line in io.TextIOWrapper(io.BytesIO(x.read()), "utf-8")]
            for x in files.each
        )
    except UnicodeDecodeError:
        return False
    rows = [list(row) for row in zip(*theirs, strict=False)]
    return (ours, rows) == (e.inputs["candidates"], e.inputs["references"])


def _written_out(e: Explanation[object], tokenizer: Tokenizer | None) -> str:
    def source(text: str) -> str:
        return " ".join(tokenizer.tokens(text)) if tokenizer else text

    code = (
        f"candidates = {list(map(source, e.inputs['candidates']))!r}\n"
        f"references = {[list(map(source, row)) for row in e.inputs['references']]!r}\n"
    )
    return _TOKENIZED + code if tokenizer else code


def _applied(expression: str) -> str:
    return (
        f"candidates = [{expression} for text in candidates]\n"
        f"references = [[{expression} for text in row] for row in references]\n"
    )


def segments_as_code(
    e: Explanation[object], files: Files | None, imports: str, tokenizer: Tokenizer | None = None
) -> str:
    """Imports, then code that fills `candidates`, and `references` with a list for each of them.

    With a `tokenizer`, for a library that lacks it, the texts get a space between their tokens.
    """
    if not files:
        return f"{imports}\n{_written_out(e, tokenizer)}"
    cutting = ""
    needs_our_tokenizer = tokenizer and tokenizer != Tokenizer("whitespace", lowercase=True)
    if needs_our_tokenizer:
        imports += "from metric_explainer.metrics.text.tokenizers import Tokenizer\n"
        cutting = f"\n{_TOKENIZED}tokenizer = {tokenizer!r}\n"
        cutting += _applied('" ".join(tokenizer.tokens(text))')
    elif tokenizer:
        cutting = _applied("text.lower()")
    if needs_our_tokenizer or not _are_plain_lines(e, files):
        both = 'candidates, references = inputs["candidates"], inputs["references"]\n'
        return files.reading(e.metric, imports) + both + cutting
    ours, *theirs = (f"lines({name!r})" for name in files.names)
    return f"""\
{imports}

{_READ_LINES}

candidates = {ours}
references = [list(row) for row in zip({", ".join(theirs)})]
{cutting}"""
