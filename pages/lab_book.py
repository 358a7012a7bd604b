from rbf_ui.homework.book_page import show_lab_book

show_lab_book()
