"""Removing what a chat, a README or a console puts around pasted data."""

import re

_SERIES_FOOTER = re.compile(r"\n(?:Name: .*, )?(?:Length: \d+, )?dtype: \w+\s*\Z")
_R_START = re.compile(r"\s*+(?:[>$].*+\s++)*+\[1\] ")
_R_ITEM = re.compile(r'"[^"]*"|\S+')
_R_LINE = re.compile(
    r"\s*+(?:\[(?P<place>\d{1,9})\] (?P<items>.*)"
    r"|(?:> (?:print\()?(?:[\w.]+\$)?|\$)(?P<name>[^\W\d][\w.]*)\)?\s*"
    r"|>.*|(?:\d+ )?Levels: .*|)"
)
_FOOTER_CHARACTERS = 200


def _r_vectors(text: str) -> str | None:
    """Return the vectors that R printed as Python lists, or None if the text is something else."""
    vectors: list[tuple[str, list[str]]] = []
    name = ""
    for line in text.split("\n"):
        if not (found := _R_LINE.fullmatch(line)):
            return None
        name = found["name"] or name
        if found["place"] == "1":
            vectors.append((name and f"{name} = ", []))
            name = ""
        # R starts each line with the index of its first item. A numbered list fails this check.
        if found["place"] and int(found["place"]) != len(vectors[-1][1]) + 1:
            return None
        if found["items"]:
            vectors[-1][1].extend(_R_ITEM.findall(found["items"]))
    return "\n".join(f"{name}[{', '.join(items)}]" for name, items in vectors)


def bare_paste(text: str) -> str:
    """Return a paste without the code fence around it, and with R's vectors written as lists."""
    block = text.strip()
    if block.startswith("```") and block.endswith("\n```"):
        text = block[block.index("\n") : -3]
    return (_R_START.match(text) and _r_vectors(text)) or text


def without_series_footer(text: str) -> str:
    """Return a text without the line that pandas prints below a Series."""
    footer = _SERIES_FOOTER.search(text, max(len(text) - _FOOTER_CHARACTERS, 0))
    return text[: footer.start()] if footer else text
