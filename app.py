"""The dashboard's navigation and shell."""

from copy import copy
from functools import cache

import streamlit as st

from ui import bundle
from ui.catalog import ROOT, catalog
from ui.runtime import MenuEntry
from ui.shell import icon, shell, warm_up
from ui.state.widget_sync import widget_sync


@cache
def _menu() -> dict[str, list[MenuEntry]]:
    """Return the menu's pages by group. They are cached, because `st.Page` reads the disk."""
    groups = {"": [st.Page(ROOT / "pages/home.py", title="Metric Explainer", default=True)]}
    for page in catalog().values():
        title = f"{page.menu} ({page.hint})" if page.hint else page.menu
        entry = st.Page(page.script, title=title, url_path=page.name)
        groups.setdefault(page.group, []).append(entry)
    return groups


def main() -> None:
    # The browser keeps the page configuration for the rest of the session.
    if widget_sync().is_new:
        st.set_page_config(page_icon=icon(), layout="wide")
    st.logo(icon())
    shell()
    # Streamlit marks the page object that it runs, so each rerun needs its own copies.
    groups = {group: [copy(page) for page in pages] for group, pages in _menu().items()}
    st.navigation(groups, position="top").run()


# Beside a folder named pages/, a plain script is skipped when a deep link is the first request.
app = st.App(main, lifespan=warm_up, routes=[bundle.ROUTE])

if __name__ == "__main__":
    main()
