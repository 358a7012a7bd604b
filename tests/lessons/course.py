"""The labs and their steps, with no page around them."""

from rbf_ui.course import stage
from rbf_ui.course.contents import path
from rbf_ui.course.step_file import steps_of
from rbf_ui.course.steps import judge, values_of
from rbf_ui.lessons import lab_of

STEPS = [f"{slug}/{name}" for slug, name in path()[1:-1]]


def figures(slug, **settings):
    """A lab's results for some settings."""
    lab = lab_of(slug)
    return lab.measure(lab.form.resolve(settings))


class Trial:
    """A step, named as "slug/id", after some changes."""

    def __init__(self, name, **changes):
        slug, _, step = name.partition("/")
        self.lab = lab = lab_of(slug)
        self.step = steps_of(lab)[step]
        start = lab.form.resolve(self.step.settings)
        self.settings = stage.apply(lab, start, changes, [], self.step.locked).settings
        self.picture = lab.draw(self.settings)
        self.figures = lab.figures_at(self.settings, self.picture.figures)
        self.values = values_of(self.settings, self.figures)

    def verdict(self, typed=""):
        return judge(self.lab, self.step, self.values, typed)

    @property
    def right_answer(self):
        """As a student would type it, or nothing for a goal."""
        if not self.step.answer:
            return ""
        return f"{self.values[self.step.answer] * (100 if self.step.percent else 1):.4g}"
