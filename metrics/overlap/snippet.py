"""The start of a code snippet, which defines the texts of one pair or of a whole test set."""

import io
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..core.explanation import Explanation
from ..core.snippet import NEEDS_US, Files
from ..reading.table_code import columns_as_code
from ..text.characters import INVISIBLE, normalized
from ..text.texts import Text
from ..text.tokenizers import Tokenizer
from .settings import every_text, texts_of

_TOKENIZED = "# The texts as they were scored here, with a space between tokens.\n"
_READ_LINES = """\
def lines(name):
    with open(name, encoding="utf-8") as file:
        return [line.removesuffix("\\n") for line in file]
"""
# On most texts in scripts with spaces, this finds the tokens of our tokenizer "words".
_WORD = r"[^\W_]+(?:(?:'|(?<=\d)[.,](?=\d))[^\W_]+)*"


class _Cut(NamedTuple):
    """A tokenizer that a snippet can use without our package.

    `code` is an expression that tokenizes the variable `text`, and `cut` is the same as a function.
    """

    imports: str
    code: str
    cut: Callable[[str], list[str]]


_PLAIN_CUTS = [
    _Cut("", "text.lower().split()", lambda text: text.lower().split()),
    _Cut(
        "import re\n",
        f"""re.findall(r"{_WORD}", text.lower().replace("’", "'"))""",
        lambda text: re.findall(_WORD, text.lower().replace("’", "'")),
    ),
]


_NORMALIZING = f"""

def normalized(texts):
    \"\"\"Return the texts without invisible characters, and with their accents composed.\"\"\"
    if not isinstance(texts, str):
        return [normalized(text) for text in texts]
    return unicodedata.normalize("NFC", re.sub(r"{INVISIBLE.pattern}", "", texts))


"""


def normalizing_as_code(e: Explanation[object]) -> tuple[str, str]:
    """Return the imports and the code that normalize the texts, or "" twice if none changes."""
    if not e.settings["normalize_unicode"] or all(normalized(x) == x for x in every_text(e)):
        return "", ""
    lines = (f"{name} = normalized({name})\n" for name in texts_of(e))
    return "import re\nimport unicodedata\n", _NORMALIZING + "".join(lines)


def pair_as_code(e: Explanation[object]) -> str:
    return "".join(f"{name} = {texts!r}\n" for name, texts in texts_of(e).items())


def _spaced(text: Text) -> str:
    return "\n".join(" ".join(text.tokens[i] for i in line) for line in text.lines)


def texts_as_code(candidate: Text, references: Sequence[Text], tokenized: bool = False) -> str:
    ours, *theirs = (_spaced(x) if tokenized else x.typed for x in (candidate, *references))
    code = f"candidate = {ours!r}\nreferences = {theirs!r}\n"
    return _TOKENIZED + code if tokenized else code


def _written_out(e: Explanation[object], tokenizer: Tokenizer | None) -> str:
    def source(text: str) -> str:
        return " ".join(tokenizer.tokens(text)) if tokenizer else text

    code = (
        f"candidates = {list(map(source, e.inputs['candidates']))!r}\n"
        f"references = {[list(map(source, row)) for row in e.inputs['references']]!r}\n"
    )
    return _TOKENIZED + code if tokenizer else code


def _are_plain_lines(files: Files) -> bool:
    """Return whether reading the files line by line with open() gives exactly our texts.

    It may not, because the snippet reads only UTF-8 and drops no blanks.
    """
    if len(files.each) < 2 or not all(file.name for file in files.each):
        return False
    try:
        ours, *theirs = (
            [line.removesuffix("\n") for line in io.TextIOWrapper(io.BytesIO(x.read()), "utf-8")]
            for x in files.each
        )
    except UnicodeDecodeError:
        return False
    rows = [list(row) for row in zip(*theirs, strict=False)]
    return (ours, rows) == (files.arguments["candidates"], files.arguments["references"])


def _from_files(metric: str, files: Files, imports: str) -> str:
    if not _are_plain_lines(files):
        return columns_as_code(metric, files, imports)
    ours, *theirs = (f"lines({name!r})" for name in files.names)
    references = f"[list(row) for row in zip({', '.join(theirs)})]"
    if len(theirs) == 1:
        references = f"[[text] for text in {theirs[0]}]"
    return f"""\
{imports}

{_READ_LINES}

candidates = {ours}
references = {references}
"""


def _plain_cut(e: Explanation[object], tokenizer: Tokenizer) -> _Cut | None:
    """Return a plain tokenizer that agrees with `tokenizer` on all these texts, if there is one."""
    texts = every_text(e)
    for plain in _PLAIN_CUTS:
        if all(tuple(plain.cut(text)) == tokenizer.tokens(text) for text in texts):
            return plain
    return None


def _cutting(tokens: str) -> str:
    return f"""

def spaced(text):
    \"\"\"The text as it was scored here, with a space between tokens.\"\"\"
    return " ".join({tokens})


candidates = [spaced(text) for text in candidates]
references = [[spaced(text) for text in row] for row in references]
"""


def segments_as_code(
    e: Explanation[object], files: Files | None, imports: str, tokenizer: Tokenizer | None = None
) -> str:
    """Return the imports, followed by code that defines `candidates` and `references`.

    `references` holds a list for each candidate. Pass a `tokenizer` if the library lacks it: the
    texts then get a space between their tokens.
    """
    if not files:
        return f"{imports}\n{_written_out(e, tokenizer)}"
    if not tokenizer:
        return _from_files(e.metric, files, imports)
    if plain := _plain_cut(e, tokenizer):
        return _from_files(e.metric, files, plain.imports + imports) + _cutting(plain.code)
    imports += "from metric_explainer.metrics.text.tokenizers import Tokenizer\n"
    reading = _from_files(e.metric, files, imports).removeprefix(NEEDS_US)
    return NEEDS_US + reading + _cutting(f"{tokenizer!r}.tokens(text)")
