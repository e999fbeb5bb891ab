"""The charts and pictures of an explanation, to be taken away as SVG, PNG or an Altair chart."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from ..checks import InputError, quoted
from ..core.evidence import Alignment, Chart, Evidence, Highlights, Picture
from ..core.explanation import Explanation, Outline
from .boxes import as_boxes
from .charts import Spec, svg_of, with_data
from .plain import results_table

if TYPE_CHECKING:
    import altair as alt

_WIDTH, _PNG_SCALE = 560, 3
_INK, _PAPER = "#1c2030", "white"


class Figure(NamedTuple):
    title: str
    evidence: Evidence

    @property
    def name(self) -> str:
        """The first sentence of the title, for a list of figures."""
        return self.title.partition(". ")[0].rstrip(".")


def _title(evidence: Evidence) -> str:
    """Return the title of a chart or a picture, or "" for evidence that is only text or a table."""
    match evidence:
        case Chart():
            return evidence.description
        case Highlights() | Picture(marked=Highlights()):
            marked: Any = evidence if isinstance(evidence, Highlights) else evidence.marked
            return f"The texts, with each {marked.unit} highlighted"
        case Alignment():
            of = f" of {evidence.label.lower()}" if evidence.label else ""
            return f"The alignment{of}, {evidence.unit} by {evidence.unit}"
        case Picture():
            return f"A table of {', '.join(filter(None, evidence.table.columns[:4]))}"
    return ""


def _content(evidence: Evidence) -> object:
    if isinstance(evidence, Chart):
        return evidence.design, evidence.options, evidence.datasets
    return evidence.table if isinstance(evidence, Picture) else evidence


def figures_of(
    e: Explanation[object], outline: Outline | None = None, more: Iterable[Evidence] = ()
) -> list[Figure]:
    """Return each different figure: those of the main picture, of the steps, and of the results.

    A page passes the `outline` that it shows, and any `more` that it has drawn.
    """
    outline = outline or e.outline
    main = sorted([*outline.picture, *outline.given], key=lambda x: not isinstance(x, Chart))
    in_steps = [x for stage in [*outline.stages, *e.stages] for x in stage.evidence]
    figures: list[Figure] = []
    seen: list[object] = []
    for piece in [*main, *more, *in_steps]:
        if (title := _title(piece)) and (content := _content(piece)) not in seen:
            figures.append(Figure(title, piece))
            seen.append(content)
    return [*figures, Figure("A table of the results", results_table(e))]


def figure_of(e: Explanation[object], which: int | str = 1) -> Figure:
    """Return the figure of this number, from 1, or the first with these words in its title."""
    figures, words = figures_of(e), str(which).strip().casefold()
    for number, figure in enumerate(figures, 1):
        if words == str(number) or (not words.isdecimal() and words in figure.title.casefold()):
            return figure
    listed = "; ".join(f"{n}: {x.name}" for n, x in enumerate(figures, 1))
    raise InputError(f"There is no figure {quoted(which)}. The figures are {listed}.")


def _off_the_page(part: object) -> Any:
    """Return a spec that needs nothing from a page: neither its text colour nor its dial."""
    if isinstance(part, Mapping):
        return {key: _off_the_page(value) for key, value in part.items() if key != "bind"}
    if isinstance(part, list | tuple):
        return list(map(_off_the_page, part))
    if isinstance(part, str):
        # The arrows beside a dial's label invite a drag.
        return _INK if part == "currentColor" else part.replace("◂ ", "").replace(" ▸", "")
    return part


def _spec(figure: Figure) -> Spec:
    title, evidence = figure
    chart = evidence if isinstance(evidence, Chart) else as_boxes(evidence, title)
    spec = with_data(chart, _WIDTH)
    datasets = {name: list(rows) for name, rows in spec.pop("datasets").items()}
    look = {"background": _PAPER, "padding": 12, "description": title}
    return {**_off_the_page(spec), **look, "datasets": datasets}


def to_altair(figure: Figure) -> "alt.TopLevelMixin":
    import altair as alt

    return alt.Chart.from_dict(_spec(figure))


def _svg(figure: Figure) -> bytes:
    return svg_of(_spec(figure)).encode()


def _png(figure: Figure) -> bytes:
    from vl_convert import svg_to_png

    return svg_to_png(svg_of(_spec(figure)), _PNG_SCALE)


class ImageFormat(NamedTuple):
    render: Callable[[Figure], bytes]
    mime: str


IMAGE_FORMATS = {"svg": ImageFormat(_svg, "image/svg+xml"), "png": ImageFormat(_png, "image/png")}
