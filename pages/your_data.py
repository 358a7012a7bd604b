from rbf_ui.course.page import show_page
from rbf_ui.lessons.your_data import LAB

show_page(LAB)
