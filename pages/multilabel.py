import streamlit as st

import metrics
from metrics.classification.multilabel.explain import outline
from metrics.classification.multilabel.record import MULTILABEL
from ui.features.code import Slots
from ui.page import open_page
from ui.state.memory import remember
from ui.views.multilabel import FIELDS, chosen_sets, is_editable, swept_fields
from ui.widgets.settings import settings_expander
from ui.widgets.tables import case_files

with open_page("multilabel", FIELDS, split=0.38) as page:
    with page.inputs:
        boxes = st.container()
        settings = settings_expander(page, MULTILABEL)
        with boxes:
            (grid, notes), identity = chosen_sets(page)
    e = remember(
        "multilabel",
        (identity, settings),
        lambda: metrics.multilabel(**grid.arguments, **settings).read_as(notes),
    )
    page.result(e, outline=outline(e, is_editable(page)))
    page.steps()
    page.explore(e, swept_fields)
    page.go_further(e, slots=Slots(case_files(page)) if page.state.tab == "paste" else None)
