"""Homework: the lab book's page, teachers' assignments, and their grading."""
