"""The baseline app, which has one text input and one line of output."""

import streamlit as st

st.text(f"You typed {st.text_input('Type', key='box')}")
