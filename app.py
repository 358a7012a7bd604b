"""The Playground, which is the home page: `streamlit run app.py`."""

from rbf_ui.course.page import show_page
from rbf_ui.lessons.playground import LAB

show_page(LAB)
