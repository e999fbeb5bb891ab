"""An explanation as a LaTeX document that needs only the base packages."""

from collections.abc import Iterable

from ..core.evidence import Table
from ..core.explanation import Explanation
from .formulas import chain, remark
from .notation import LATEX, latex_text
from .plain import ANSWER_LINE, as_table, cells, headed, leaves_room, results_table

_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage{amsmath,iftex,longtable}
\usepackage[margin=2.2cm]{geometry}
% pdflatex has no glyphs for most scripts, so it prints their code points.
% To see them, use xelatex and add fontspec with a font that has them.
\ifPDFTeX
  \newcommand{\unichar}[2]{[U+#1]}
\else
  \newcommand{\unichar}[2]{\iffontchar\font"#1 #2\else[U+#1]\fi}
\fi
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt}
\raggedright
\begin{document}"""
_MOST_COLUMNS = 24
_ROOM = rf"\rule{{0pt}}{{35mm}}\hfill {ANSWER_LINE} \rule{{4cm}}{{0.4pt}}"
# A longtable cannot stand in a box, so a question starts a new page if this one is too full for it.
_KEEP_TOGETHER = r"\ifdim\dimexpr\pagegoal-\pagetotal\relax<105mm \newpage\fi"


def _table(table: Table) -> str:
    if len(table.columns) > _MOST_COLUMNS:
        return f"(A table of {len(table.columns)} columns is too wide to print.)"
    plain = cells(table)
    longest = [max(map(len, column)) + 2 for column in zip(*plain, strict=True)]
    shares = [min(length, 50) for length in longest]
    room = 0.98 - 0.027 * len(shares)
    wrapped = "".join(rf"p{{{room * share / sum(shares):.3f}\linewidth}}" for share in shares)
    layout = wrapped if sum(longest) > 80 else "l" * len(shares)
    header, *rows = ("{}" + " & ".join(map(latex_text, row)) + r" \\" for row in plain)
    lines = [rf"\begin{{longtable}}[l]{{{layout}}}", header, r"\hline", *rows, r"\end{longtable}"]
    return "\n".join([*lines, latex_text(table.caption)])


def latex_body(explanation: Explanation[object]) -> str:
    parts = [_table(as_table(evidence)) for evidence in explanation.outline.given]
    if explanation.headline:
        parts.append(_table(results_table(explanation)))
    parts.append(latex_text(explanation.summary))
    parts += [rf"\emph{{Note.}} {latex_text(note)}" for note in explanation.notes]
    for heading, stage in headed(explanation):
        if leaves_room(explanation):
            parts.append(_KEEP_TOGETHER)
        parts += [rf"\subsection*{{{latex_text(heading)}}}", latex_text(stage.says)]
        parts += [_table(as_table(evidence)) for evidence in stage.evidence]
        for step in stage.formulas:
            # A formula of its own for each link lets a long chain break between them.
            links = " ".join(f"${link}$" for link in chain(step, LATEX))
            parts.append(links + (rf" \quad ({latex_text(remark(step))})" if remark(step) else ""))
        if leaves_room(explanation):
            parts.append(_ROOM)
    return "\n\n".join([*parts, rf"{{\small {latex_text(explanation.signature)}}}"])


def latex_document(sections: Iterable[tuple[str, str]]) -> str:
    body = [rf"\section*{{{latex_text(title)}}}" + "\n\n" + content for title, content in sections]
    return "\n\n".join([_PREAMBLE, *body, r"\end{document}"]) + "\n"


def to_latex(explanation: Explanation[object]) -> str:
    return latex_document([(explanation.title, latex_body(explanation))])
