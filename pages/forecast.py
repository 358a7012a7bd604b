from rbf_ui.course.page import show_page
from rbf_ui.lessons.forecast import LAB

show_page(LAB)
