"""What an edit changed: the numbers of an outline, compared with those before the edit."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping

from ..checks import quoted
from ..core.explanation import Outline
from ..core.outline import Tile
from ..core.terms import Case, Derived, Given, Step, Symbol, Term
from ..core.values import Number, Undefined, Value, decimal, joined, short
from ..render.formulas import MOST_TERMS
from ..render.notation import plain_symbol

# Each named number in an outline, or only its value, by its place in the formulas.
Places = dict[Hashable, Term]
Snapshot = dict[Hashable, Value]
# The value that each term had before the edit. It leaves out the terms that are new.
Earlier = Mapping[Term, Value]


def _operands(formula: Term) -> Iterator[Step | Given]:
    """Yield the named numbers that a formula shows, without looking inside its earlier steps."""
    if isinstance(formula, Step) or (isinstance(formula, Given) and formula.symbol):
        yield formula
    elif isinstance(formula, Case):
        yield from _operands(formula.chosen)
    elif isinstance(formula, Derived) and len(formula.operands) <= 2 * MOST_TERMS:
        for operand in formula.operands:
            yield from _operands(operand)


def places_in(outline: Outline) -> Places:
    """Return each named number under a key that finds it again in the outline of another input."""
    places: Places = {}
    seen: Counter[Hashable] = Counter()
    results = [tile.result for tile in outline.tiles]
    formulas = [step for stage in outline.stages for step in stage.formulas]
    for step in dict.fromkeys([*results, *formulas]):
        for term in step, *_operands(step.formula):
            place = step.title, step.symbol, term.symbol
            seen[place] += 1
            places[place, seen[place]] = term
    return places


def snapshot(terms: Places) -> Snapshot:
    return {place: term.value for place, term in terms.items()}


def earlier_values(terms: Places, before: Snapshot) -> Earlier:
    return {term: before[place] for place, term in terms.items() if place in before}


def has_moved(before: Value, after: Value) -> bool:
    """Say whether a value changed by more than the rounding error of a float."""
    if isinstance(before, Undefined) or isinstance(after, Undefined):
        return isinstance(before, Undefined) != isinstance(after, Undefined)
    if isinstance(before, float) or isinstance(after, float):
        return not math.isclose(before, after, rel_tol=1e-12)
    return before != after


def moved_terms(earlier: Earlier) -> Earlier:
    return {term: value for term, value in earlier.items() if has_moved(value, term.value)}


def written_change(change: float) -> str:
    """Return a change to four decimals, or to more if it would otherwise read as 0."""
    return f"{change:,.4f}".replace("-", "−") if 0.0001 <= abs(change) < 1 else decimal(change)


def _amount(tile: Tile, change: Number) -> str:
    return written_change(float(change)) if change < 1 else tile.written(change)


def change_of(tile: Tile, earlier: Earlier) -> str:
    """Return a tile's previous value and its change, such as "was 0.8889 ▼ 0.1616"."""
    if tile.result not in earlier:
        return ""
    before, after = earlier[tile.result], tile.result.value
    if not has_moved(before, after):
        return "same value"
    was = f"was {tile.written(before)}"
    if isinstance(before, Undefined) or isinstance(after, Undefined):
        return was
    arrow, change = ("▲", after - before) if after > before else ("▼", before - after)
    return f"{was} {arrow}\N{NO-BREAK SPACE}{_amount(tile, change)}"


def _movement(name: str, before: Value, after: Value, written: Callable[[Value], str]) -> str:
    if isinstance(before, Undefined) or isinstance(after, Undefined):
        verb = "went"
    else:
        verb = "rose" if after > before else "fell"
    return f"{name} {verb} from {written(before)} to {written(after)}"


def _name(term: Step | Given) -> str:
    """Return a term's name in quotation marks, since a symbol such as "I" is not a word."""
    symbol = term.symbol or Symbol("")
    if isinstance(term, Given):
        return quoted(plain_symbol(symbol))
    is_named = symbol.sub in term.title or symbol.sub.isdecimal() or len(symbol.sub) < 2
    return quoted(term.title if is_named else f"{term.title} ({symbol.sub})", 60)


def _title(tile: Tile) -> str:
    # A tile's name may add a variant to its result's title, or be only a part of that title.
    return tile.title if tile.result.title.lower() in tile.title.lower() else tile.result.title


def what_changed(outline: Outline, earlier: Earlier) -> str:
    """Say how the leading result moved, and which numbers in its formula moved it.

    If it did not move, name the first of the other results that did.
    """
    if not outline.tiles or (lead := outline.tiles[0]).result not in earlier:
        return ""
    moved, result, title = moved_terms(earlier), lead.result, _title(lead)
    marked = " The steps below draw a box around each number that changed." if moved else ""
    if result not in moved:
        others = [
            _movement(f", but {_title(x)}", moved[x.result], x.result.value, x.written)
            for x in outline.tiles
            if x.result in moved
        ]
        return f"Your last edit did not change {title}{''.join(others[:1])}.{marked}"
    operands = list(dict.fromkeys(_operands(result.formula)))
    # A name that several numbers share, such as each bin's n, would not say which one moved.
    uses = Counter(map(_name, operands))
    causes = [
        _movement(
            _name(term),
            moved[term],
            term.value,
            short if isinstance(term, Given) else Tile(term).written,
        )
        for term in operands
        if term in moved and uses[_name(term)] == 1
    ]
    says = f"After your last edit, {_movement(title, moved[result], result.value, lead.written)}."
    inside = f" In its formula, {joined(causes, most=4)}." if causes else ""
    roots = [term for term in moved if isinstance(term, Given)]
    if len(roots) == 1 and roots[0] not in set(operands):
        [root] = roots
        inside += (
            f" Earlier in the steps, {_movement(_name(root), moved[root], root.value, short)}."
        )
    return says + inside + marked
