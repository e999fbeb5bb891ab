import streamlit as st

import metrics
from metrics.classification.entities.explain import outline
from metrics.classification.entities.record import ENTITIES
from metrics.classification.entities.spans import Tagging
from metrics.core.progress import Progress
from ui import show
from ui.features.code import Slots
from ui.heavy import heavy
from ui.page import open_page
from ui.views.entities import FIELDS, chosen_sentence, chosen_tags, is_editable
from ui.widgets.settings import settings_expander

with open_page("entities", FIELDS, split=0.27) as page:
    with page.inputs:
        boxes = st.container()
        settings = settings_expander(page, ENTITIES)
        with boxes:
            (tags, notes), identity = chosen_tags(page)

    def score(progress: Progress) -> metrics.Explanation[Tagging]:
        return metrics.entities(**tags, **settings, progress=progress).read_as(notes)

    with page.answer:
        e = heavy(page, "entities", (identity, settings), "Finding the entities", score)
    with page.answer, show.gives_result():
        first = chosen_sentence(page, e)
    page.result(e, outline=outline(e, first, is_editable(page)))
    page.steps()
    page.explore(e)
    page.go_further(e, slots=Slots({"file": "table"}) if page.state.tab == "paste" else None)
