"""The dashboard's navigation and shell."""

import streamlit as st

from metrics.assets import ASSETS
from ui.catalog import ROOT, catalog
from ui.shell import shell, warm_up


def main() -> None:
    st.set_page_config(page_icon=ASSETS / "icon.svg", layout="wide")
    st.logo(str(ASSETS / "icon.svg"))
    shell()
    groups = {"": [st.Page(ROOT / "pages/home.py", title="Metric Explainer", default=True)]}
    for page in catalog().values():
        entry = st.Page(page.script, title=page.menu, url_path=page.name)
        groups.setdefault(page.group, []).append(entry)
    st.navigation(groups, position="top").run()


# Beside a folder named pages/, a plain script is skipped when a deep link is the first request.
app = st.App(main, lifespan=warm_up)

if __name__ == "__main__":
    main()
