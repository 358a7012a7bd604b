from rbf_ui.homework.assignment_page import show_assignments

show_assignments()
