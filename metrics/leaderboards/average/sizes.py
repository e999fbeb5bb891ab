"""How many items each benchmark has, from a mapping or as typed."""

import re
from collections.abc import Mapping, Sequence

from ... import checks
from ...checks import InputError, Numeric, quoted

Sizes = Mapping[str, Numeric] | str
_EXAMPLE = "MMMU=900, MMStar=1500"
# The comma in 1,500 parts nothing.
_BETWEEN = re.compile(r"[;\n]|,(?!\d{3}(?!\d))")


def _typed(text: str) -> list[tuple[str, Numeric]]:
    """A number by itself has an empty name."""
    pairs: list[tuple[str, Numeric]] = []
    for part in filter(str.strip, _BETWEEN.split(checks.text(text, "The list of sizes", 1_000))):
        name, _, size = part.rpartition("=")
        if "=" in name or not (name or size.strip()[:1].isdecimal()):
            raise InputError(f"Write sizes as in “{_EXAMPLE}”, not {quoted(part.strip())}.")
        pairs.append((name, size))
    return pairs


def checked_sizes(sizes: Sizes | None, benchmarks: Sequence[str]) -> dict[str, int]:
    """In the order of `benchmarks`. A number without a name is the size of all the others."""
    if sizes is None:
        return {}
    spellings = {name.casefold(): name for name in benchmarks}
    found: dict[str, int] = {}
    for typed, size in sizes.items() if isinstance(sizes, Mapping) else _typed(sizes):
        name = str(typed).strip()
        if name:
            name = spellings.get(name.casefold(), name)
            checks.option(name, "A benchmark with a size", benchmarks)
        label = f"The size of {name or 'a benchmark'}"
        if name in found:
            raise InputError(f"{label} is given twice.")
        # One item shows no spread, so it has no standard error.
        found[name] = checks.whole(size, label, low=2)
    return {name: n for name in benchmarks if (n := found.get(name, found.get("")))}
