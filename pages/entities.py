import streamlit as st

import metrics
from metrics.classification.entities.outline import outline
from metrics.classification.entities.record import ENTITIES
from ui import show
from ui.features.code import Slots
from ui.page import open_page
from ui.state.memory import remember
from ui.views.entities import FIELDS, chosen_sentence, chosen_tags, is_editable
from ui.widgets.settings import settings_fold

with open_page("entities", FIELDS, split=0.32) as page:
    with page.inputs:
        boxes = st.container()
        settings = settings_fold(page, ENTITIES)
        with boxes:
            (tags, notes), identity = chosen_tags(page)

    asked = identity, settings
    e = remember("entities", asked, lambda: metrics.entities(**tags, **settings).read_as(notes))
    with page.answer, show.gives_result():
        first = chosen_sentence(page, e)
    page.result(e, outline=outline(e, first, is_editable(page)))
    page.steps()
    page.go_further(e, slots=Slots({"file": "table"}) if page.state.origin == "paste" else None)
