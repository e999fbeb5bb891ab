"""Present mode. Once its bar is on the page, assets/scripts/present.js does the rest."""

from metrics.render.templating import html

from .. import show
from ..state import Fields, State, switch

PRESENT_FIELDS: Fields = {"present": switch()}


def presenter(state: State) -> None:
    show.markup(html("dashboard.presenter", f"{state.page} {state['lesson']}"))
