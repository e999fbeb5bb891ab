"""Pairing the units of a candidate (n-grams or skip-bigrams) with those of its references."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import chain, islice
from operator import or_
from typing import NamedTuple

from ..checks import quoted
from ..core.deferred import Deferred
from ..core.evidence import MOST_ROWS, Cell, Highlights, Mark, Table, first_rows
from ..core.values import plural
from .texts import Text

Gram = tuple[str, ...]
# The units before and after a given unit. None stands for the edge of the text.
Neighbours = tuple[Gram | None, Gram | None]


class Units(NamedTuple):
    """The words of each unit of a text, and the token positions that each covers."""

    grams: Sequence[Gram]
    positions: Sequence[Sequence[int]]


class Match(NamedTuple):
    """The index of a candidate's unit, of a reference, and of the equal unit found there."""

    unit: int
    reference: int
    partner: int


def unit_name(n: int) -> str:
    """Return the usual name of an n-gram, such as "bigram" or "4-gram"."""
    return ("unigram", "bigram", "trigram")[n - 1] if n <= 3 else f"{n}-gram"


def ngram_definition(n: int, item: str = "token") -> str:
    """Return the sentence that defines an n-gram of tokens, words or characters."""
    kind = "character " if item == "character" else ""
    article = "An" if n == 8 and not kind else "A"
    meaning = f"a single {item}" if n == 1 else f"a sequence of {n} {item}s"
    return f"{article} {kind}{unit_name(n)} is {meaning}."


def name_with_meaning(n: int, item: str, plural_ending: str = "") -> str:
    """Return an n-gram's name with its meaning, such as "bigrams (sequences of 2 words)"."""
    meaning = (
        f"single {item}{plural_ending}" if n == 1 else f"sequence{plural_ending} of {n} {item}s"
    )
    return f"{unit_name(n)}{plural_ending} ({meaning})"


def each_ngram(tokens: Sequence[str], n: int) -> Iterator[Gram]:
    return zip(*[tokens[i:] for i in range(n)], strict=False)


def ngrams(tokens: Sequence[str], n: int) -> Units:
    grams = list(each_ngram(tokens, n))
    return Units(grams, Deferred(lambda: [range(start, start + n) for start in range(len(grams))]))


@dataclass(frozen=True)
class Matching:
    """The units of a candidate, paired with equal units in its references, with clipping.

    `count` is a score's numerator. The highlights draw `matches`, which finds a position for each
    match that was counted, and does so only when it is read.
    """

    candidate: Units
    references: Sequence[Units]

    @cached_property
    def allowed(self) -> Counter[Gram]:
        """Each unit's highest count in any one reference, to which its count is clipped."""
        return reduce(or_, (Counter(reference.grams) for reference in self.references))

    @cached_property
    def clipped(self) -> dict[Gram, int]:
        """The clipped count of each shared unit: the smaller of its own and the allowed count."""
        ours, allowed = Counter(self.candidate.grams), self.allowed
        return {gram: min(ours[gram], allowed[gram]) for gram in ours.keys() & allowed.keys()}

    @property
    def count(self) -> int:
        distinct = set(self.candidate.grams)
        if len(distinct) < len(self.candidate.grams):
            return sum(self.clipped.values())
        # If no unit is repeated, there is nothing to clip.
        return len(distinct.intersection(chain.from_iterable(x.grams for x in self.references)))

    @cached_property
    def matches(self) -> list[Match]:
        """A partner for each counted match, in the first reference that has the most copies."""
        free: dict[Gram, tuple[int, deque[int]]] = {}
        for number, reference in enumerate(self.references):
            places: dict[Gram, deque[int]] = defaultdict(deque)
            for i, gram in enumerate(reference.grams):
                if gram in self.clipped and gram not in free:
                    places[gram].append(i)
            free |= {x: (number, at) for x, at in places.items() if len(at) == self.allowed[x]}
        ours, left = _neighbours(self.candidate.grams), dict(self.clipped)
        theirs = {n: _neighbours(self.references[n].grams) for n in {n for n, _ in free.values()}}
        matches = []
        for unit, gram in enumerate(self.candidate.grams):
            if left.get(gram):
                left[gram] -= 1
                number, at = free[gram]
                partner = _best_partner(ours[unit], theirs[number], at)
                at.remove(partner)
                matches.append(Match(unit, number, partner))
        return matches

    @property
    def clipping_example(self) -> str:
        """Sentences that explain clipping by the first clipped unit, or "" if there is none."""
        counts = Counter(self.candidate.grams)
        clipped = [gram for gram, count in counts.items() if count > self.allowed.get(gram, count)]
        if not clipped:
            return ""
        gram, allowed = clipped[0], self.allowed[clipped[0]]
        theirs = "no reference has it more than" if self.references[1:] else "the reference only"
        return (
            f"The candidate has {quoted(' '.join(gram))} {counts[gram]:,} times, but {theirs} "
            f"{'once' if allowed == 1 else plural(allowed, 'time')}, so its count is cut to "
            f"{allowed:,}. This is called clipping."
        )

    def highlights(
        self, candidate: Text, references: Sequence[Text], unit: str, pairs: bool = False
    ) -> Highlights:
        grams, positions = self.candidate
        links = {match.unit: f"m{match.unit}" for match in self.matches}
        # Each surplus copy of a unit is linked to the last copy that was counted.
        spent = {grams[unit]: link for unit, link in links.items()}
        marks = [
            Mark(at, "matched", links[i])
            if i in links
            else Mark(at, "clipped" if gram in spent else "unmatched", spent.get(gram, ""))
            for i, (gram, at) in enumerate(zip(grams, positions, strict=True))
        ]
        passages = [candidate.passage(marks)]
        for number, (text, units) in enumerate(zip(references, self.references, strict=True)):
            partners = {m.partner: links[m.unit] for m in self.matches if m.reference == number}
            marks = [
                Mark(at, "matched" if i in partners else "unmatched", partners.get(i, ""))
                for i, at in enumerate(units.positions)
            ]
            passages.append(text.passage(marks))
        width = max((len(at[0]) for _, at in [self.candidate, *self.references] if at), default=1)
        return Highlights(unit, passages, 1 if pairs else width, pairs)

    def table(self, unit: str, separator: str = " ") -> Table:
        counts = Counter(self.candidate.grams)
        credited = Counter(self.clipped)
        rows: list[Sequence[str | Cell]] = []
        for gram, count in list(counts.items())[:MOST_ROWS]:
            state = "matched" if credited[gram] == count else "clipped" if credited[gram] else ""
            allowed = str(self.allowed.get(gram, 0))
            rows.append(
                (separator.join(gram), str(count), allowed, Cell(str(credited[gram]), state))
            )
        rows.append((Cell("total", "total"), f"{counts.total():,}", "", f"{self.count:,}"))
        where = "most in one reference" if len(self.references) > 1 else "in the reference"
        caption = first_rows(len(counts), f"different {unit}s")
        return Table((unit, "in the candidate", where, "clipped count"), rows, caption)


def _best_partner(neighbours: Neighbours, theirs: Sequence[Neighbours], free: deque[int]) -> int:
    """Return the position of the unmatched copy in the reference to pair a unit with.

    Any copy gives the same count, but one with the same neighbours makes clearer highlights.
    """
    before, after = neighbours
    with_one = None
    for at in islice(free, 8):
        their_before, their_after = theirs[at]
        if before == their_before and after == their_after:
            return at
        if with_one is None and (before == their_before or after == their_after):
            with_one = at
    return free[0] if with_one is None else with_one


def _neighbours(grams: Sequence[Gram]) -> list[Neighbours]:
    return list(zip([None, *grams], [*grams[1:], None], strict=False))
