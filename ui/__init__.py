"""The code that the pages share. Only this package, pages/ and app.py draw with Streamlit."""
