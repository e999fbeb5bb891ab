"""A candidate and its references, as code."""

from collections.abc import Sequence

from ..text.texts import Text

TOKENIZED = "# The texts as they were scored here, with a space between tokens.\n"


def texts_as_code(candidate: Text, references: Sequence[Text], tokenized: bool = False) -> str:
    def source(text: Text) -> str:
        lines = (" ".join(text.tokens[i] for i in line) for line in text.lines)
        return "\n".join(lines) if tokenized else text.typed

    code = f"candidate = {source(candidate)!r}\nreferences = {list(map(source, references))!r}\n"
    return TOKENIZED + code if tokenized else code
