"""Present mode. Once its bar is on the page, assets/scripts/present.js does the rest."""

from metrics.render.templating import html

from .. import show
from ..state import Fields, State, switch

PRESENT_FIELDS: Fields = {"present": switch(), "plan": ""}


def presenter(state: State) -> None:
    """Draw Present mode's bar. Another lesson or exercise restarts the slides at the question."""
    subject = [state.values.get(name, "") for name in ("practice", "exercise", "level")]
    lesson = state.input.lesson
    subject.insert(0, lesson.name if lesson and lesson.is_from_link else state.values["lesson"])
    show.markup(html("dashboard.presenter", " ".join([state.page, *subject])), width="content")
