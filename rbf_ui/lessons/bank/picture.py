"""The view that the settings ask for."""

import numpy as np

from rbf_ui.course.lab import Picture
from rbf_ui.lessons.bank.far import far_away
from rbf_ui.lessons.bank.marketing import marketing
from rbf_ui.lessons.bank.settings import Figures, Settings, scrubber
from rbf_ui.lessons.bank.useless import many_dimensions


def draw(settings: Settings) -> Picture[Figures]:
    scrubbed = scrubber(settings)
    if scrubbed is None:
        return far_away(np.array(settings.probe))
    if settings.view == "dimensions":
        return many_dimensions(scrubbed.stops)
    return marketing(settings, scrubbed.stops)
