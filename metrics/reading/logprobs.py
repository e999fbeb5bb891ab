"""Token probabilities as people paste them: a list, lines, a table, or an API's response."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import filterfalse, repeat

from .. import checks, limits
from ..checks import InputError, quoted
from ..core.explanation import Arguments
from ..core.values import plural
from .api_logprobs import read_response
from .columns import LOGPROB, TOKEN, Role, plain
from .consoles import bare_paste, without_series_footer
from .decoding import Content, decode
from .losses import named_loss
from .pasted import Entry, Pasted, check_tokens
from .sheet import Chosen, Sheet
from .sizes import collector_paused, count_words
from .tables import read_table

# A loss is a log-probability without its minus sign.
_LOSS = re.compile(r"(?i)loss|nll|surprisal")
_OTHER_HEADING = re.compile(
    r"(token|train|val|valid|validation|eval|test)?"
    r"(loss(es)?|nll|surprisal(bits|nats)?|log(2|10)p(robs?)?)"
)
_NAME_AROUND = re.compile(r"\A\s*\w+ *= *(?:[\w.]+\()?\[|grad_fn=<\w+>|\nName: \w+, ")
# A token may be "#" or "##ing", and then its line holds only that and its number.
_COMMENT = re.compile(r"(?m)^ *#(?![^\s,;]*[\s,;]+[-−+]?[\d.,]+(?:e[-+]?\d+)?%? *$)[^\t\n]*$\n?")
_ONE_NUMBER = re.compile(r"-?[\d.]+(e-?\d+)?")
_NUMBER_ON_EACH_LINE = re.compile(r"(?:-?[\d.]++(?:e-?\d++)?+(?:\n|\Z))++")
_MOST_WORDS = 4
BARE_LIST = "a list"
_QUOTED_CELLS = re.compile(r'"(?P<token>.*)"[\t,;]"(?P<number>[^"]*)"\s*')


def _is_number(cell: str) -> bool:
    return checks.parse_number(cell) is not None or cell.lower() in {"-inf", "-infinity", "nan"}


def _entry(token: str, number: str) -> Entry:
    unscored = number.strip().lower() in {"", "none", "null"}
    return Entry(token.encode(errors="replace"), None if unscored else number.strip())


def _numbers(line: str, decimal_commas: bool) -> list[str]:
    cells = re.split(r"[;\s]+" if decimal_commas else r"[,;\s]+", line)
    return [cell for written in cells if (cell := written.strip(","))]


def _starts_with_word(line: str) -> bool:
    cells = _numbers(line, False)
    return len(cells) > 1 and not _is_number(cells[0]) and cells[0].lower() not in {"none", "null"}


def _line(line: str, decimal_commas: bool, has_tokens: bool) -> list[Entry]:
    if _ONE_NUMBER.fullmatch(line):
        return [Entry(b"", line)]
    if in_quotes := _QUOTED_CELLS.fullmatch(line):
        return [_entry(in_quotes["token"].replace('""', '"'), in_quotes["number"])]
    token, tab, number = line.rpartition("\t")
    if tab and "\t" not in token:
        return [_entry(token, number)]
    cells = _numbers(line, decimal_commas)
    if has_tokens and len(cells) > 1:
        return [_entry(line.rpartition(cells[-1])[0].strip(" ,:;"), cells[-1])]
    return [_entry("", cell) for cell in cells]


def _plain(text: str) -> list[list[Entry]]:
    """Return the entries of each text in a plain list of numbers, with or without tokens.

    Texts are separated by brackets, by blank lines, or by lines that each hold several numbers.
    """
    # A token and its number take one line, and seldom more than a few words.
    check_tokens(count_words(text, ",;[]") // _MOST_WORDS)
    checks.at_most(len(text), 40 * limits.ALL_TOKENS, "The list", "characters")
    decimal_commas = "." not in text and "/" not in text and not re.search(r",\d+,\d", text)
    if re.match(r"\s*(?:\w+ *= *)?(?:[\w.]+\()?\[", text) and "\t" not in text:
        groups = re.findall(r"\[([^][]+)\]", re.sub(r"np\.float\d+|[()]", "", text))
        return [[_entry("", cell) for cell in _numbers(group, False)] for group in groups]
    # If one line starts with a word, then a number at the start of another is a token too.
    written = set(filter(str.strip, filterfalse(_ONE_NUMBER.fullmatch, text.split("\n"))))
    texts, has_tokens = [], any(map(_starts_with_word, written))
    for block in filter(str.strip, re.split(r"\n *\n", without_series_footer(text))):
        if _NUMBER_ON_EACH_LINE.fullmatch(block):
            texts.append(list(map(Entry._make, zip(repeat(b""), block.split()))))
            continue
        lines = [
            _line(line, decimal_commas, has_tokens) for line in block.split("\n") if line.strip()
        ]
        if all(len(line) > 1 for line in lines):
            texts += lines
        else:
            texts.append([entry for line in lines for entry in line])
    return texts


def _names_numbers(heading: str) -> bool:
    return plain(heading) in LOGPROB.names or bool(_OTHER_HEADING.fullmatch(plain(heading)))


def token_columns(sheet: Sheet) -> tuple[Sequence[Role], Chosen]:
    """Return the roles that this table can fill, and a default choice of column for its numbers.

    A column such as "loss" is chosen only if none is named as probabilities or log-probabilities.
    """
    roles = (TOKEN, LOGPROB) if len(sheet.columns) - len(sheet.indexes) > 1 else (LOGPROB,)
    if any(plain(name) in LOGPROB.names for name in sheet.columns):
        return roles, {}
    return roles, {LOGPROB.keyword: next(filter(_names_numbers, sheet.columns), None)}


def _from_losses(texts: list[list[Entry]], source: str) -> Pasted:
    if negative := _signed(texts, -1):
        raise InputError(f"A loss cannot be negative, but {negative}.")
    negated = [[Entry(piece, loss and f"-{loss}") for piece, loss in text] for text in texts]
    return Pasted(negated, f"{source} of losses, each with a minus sign added", are_logs=True)


def _table(source: Content) -> Pasted:
    sheet = read_table(source, drops_totals=False)
    # The first row may yet turn out to be the header.
    check_tokens(len(sheet.numbers) - 1)
    if any(_names_numbers(cells[0]) for cells in sheet.columns.values()):
        sheet = read_table(source, header=True, drops_totals=False)
    roles, chosen = token_columns(sheet)
    columns, _ = sheet.pick(roles, chosen)
    name = sheet.settle(roles, chosen)[LOGPROB.keyword]
    tokens = columns[0] if len(roles) > 1 else [""] * len(sheet.numbers)
    texts, origin = [list(map(_entry, tokens, columns[-1]))], f"the column {quoted(name)}"
    if _LOSS.search(name):
        if log := next((x for x in sheet.columns if re.search("(?i)step|epoch", x)), None):
            raise InputError(
                f"This is a training log, with a loss for each {quoted(log)}. Give the one loss "
                "that you mean, as in “eval_loss: 2.31”."
            )
        pasted = _from_losses(texts, origin)
    else:
        pasted = Pasted(texts, origin, True if plain(name).startswith("log") else None)
    bases = {"log2": "2", "bits": "2", "log10": "10", "nats": "e"}
    base = next((base for word, base in bases.items() if word in name.lower()), None)
    return pasted._replace(base=base, head=sheet.head())


@collector_paused()
def split_paste(source: Content, loss: str | None = None) -> Pasted:
    """Find the tokens and their numbers in a paste, without checking the numbers."""
    if isinstance(source, bytes) and source.startswith(b"PK\x03\x04"):
        return _table(source)
    text = bare_paste(decode(source, []))
    for line in text[:5_000].split("\n")[:10]:
        cells = re.split("[,;\t|]", line)
        is_header = not re.search(r"[{(\[].*[:=]|[:=].*\d|\A\s*['\"]\w+['\"]:", line)
        if is_header and any(map(_names_numbers, cells)) and not any(map(_is_number, cells)):
            return _table(source)
    if found := named_loss(text, loss) or read_response(text):
        return found
    if re.match(r"(?i)\s*\w*logits?\s*=", text):
        raise InputError(
            "These are logits, which are not yet log-probabilities. Apply log_softmax, and give "
            "the value of each token that came."
        )
    texts = _plain(_COMMENT.sub("", text))
    # Only a name around the numbers can say that they are losses; a token "loss" cannot.
    if _LOSS.search(" ".join(_NAME_AROUND.findall(text))) and not _signed(texts, -1):
        return _from_losses(texts, BARE_LIST)
    return Pasted(texts, BARE_LIST)


def _signed(texts: list[list[Entry]], sign: int) -> str:
    """Describe the first token whose number has this sign, or return "" if there is none."""
    for text in texts:
        for n, (piece, number) in enumerate(text, 1):
            written = (number or "").lower()
            # Parsing is slow, and most numbers show by their first character that they need none.
            if written.startswith(("-", "−")) != (sign < 0):
                continue
            if written.startswith("-inf") or checks.parse_number(written):
                name = f" {quoted(piece.decode(errors='replace'))}" if piece else ""
                return f"token {n}{name} has {quoted(number)}"
    return ""


def _is_summary(text: list[Entry]) -> bool:
    """Return whether the last entry is named like Total or Mean and really holds that value.

    If it does not, it is an ordinary token.
    """
    name = text[-1].piece.strip().lower()
    if len(text) < 3 or name not in (b"total", b"sum", b"mean", b"average", b"avg"):
        return False
    *numbers, last = [Fraction(checks.parse_number(entry.number or "0") or 0) for entry in text]
    whole = sum(numbers, Fraction()) / (1 if name in (b"total", b"sum") else len(numbers))
    return abs(last - whole) <= abs(whole) / 100


def read_probabilities(source: Content, loss: str | None = None) -> tuple[Arguments, str]:
    return probabilities_in(split_paste(source, loss))


def probabilities_in(pasted: Pasted) -> tuple[Arguments, str]:
    """Return the arguments for `metrics.perplexity`, and a sentence on how they were read."""
    whole, are_logs = [text for text in pasted.texts if text], pasted.are_logs
    texts = [text[:-1] if _is_summary(text) else text for text in whole]
    if not texts:
        raise InputError(
            "There are no numbers. Give a probability or log-probability for each token."
        )
    check_tokens(count := sum(map(len, texts)))
    why = ""
    if are_logs is None:
        positive, negative = _signed(texts, 1), _signed(texts, -1)
        if positive and negative:
            raise InputError(
                f"Positive and negative values are mixed: {positive}, but {negative}. "
                "Give only probabilities, or only log-probabilities."
            )
        are_logs = not positive
        why = ", because none of them is above 0" if are_logs else ""
    how = f"We read {plural(count, 'token')}"
    if texts[1:]:
        how += f" in {len(texts):,} texts"
    if pasted.source != BARE_LIST:
        how += f" from {pasted.source}"
    how += f". Their numbers are taken as {'log-' if are_logs else ''}probabilities{why}."
    how = pasted.says or how
    if count < sum(map(len, whole)):
        how += " A last row that only sums up the others is left out."
    if any(text[0].number is None for text in texts):
        how += " A first token with no number is not scored."
    arguments: dict[str, object] = {
        "logprobs" if are_logs else "probabilities": [[e.number for e in text] for text in texts],
        "tokens": [[entry.piece for entry in text] for text in texts],
    }
    if are_logs and pasted.base:
        arguments["base"] = pasted.base
        how += f" Such logarithms are always to base {pasted.base}."
    return arguments, how
