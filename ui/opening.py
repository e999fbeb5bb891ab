"""Opening the dashboard in a browser, which Streamlit does not do for an `st.App`."""

import webbrowser
from threading import Thread

import streamlit as st


def open_browser() -> None:
    """Open the dashboard in a browser, unless the server is headless.

    Call this once the server is listening: if the usual port was taken, the actual one is not known
    before then.
    """
    if st.get_option("server.headless"):
        return
    address = st.get_option("server.address")
    if address in (None, "0.0.0.0", "::"):
        address = "127.0.0.1"
    host = f"[{address}]" if ":" in address else address
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    path = st.get_option("server.baseUrlPath").strip("/")
    url = f"{scheme}://{host}:{st.get_option('server.port')}/{path}"
    # Some browsers return only when they are closed.
    Thread(target=webbrowser.open, args=[url], daemon=True).start()
