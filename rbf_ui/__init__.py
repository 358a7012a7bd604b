"""The Streamlit app."""

from rbf_ui.server.startup import prepare_server

prepare_server()  # here, because it has to come before a page's other imports
