"""A student who does a step's task with the keyboard and the mouse."""

import re

from playwright.sync_api import expect

from rbf_ui.controls.fields import Choice, Ladder, Number, Points, Switch


class Student:
    def __init__(self, user):
        self.user, self.page = user, user.page
        self.card = user.page.get_by_test_id("rbf-step")
        self.verdict = self.card.locator(".rbf-verdict")

    def is_on(self, step_id):
        expect(self.card).to_have_attribute("data-step", step_id)
        self.user.settle()

    def is_told(self, state):
        expect(self.verdict).to_have_attribute("data-state", state)

    def answer(self, text):
        self.card.get_by_label("Your answer").fill(text)
        self.card.get_by_role("button", name=re.compile("Check|Keep")).click()

    def set(self, lab, settings, key, value):
        """Take one setting from `settings` to `value`, in the way that the page offers."""
        field, scrubber = lab.form.fields[key], lab.scrubber(settings)
        box = self.page.locator(f".st-key-setting-{key}")
        if value == getattr(settings, key):
            return
        if scrubber and scrubber.key == key and self.user.player.get_by_role("slider").count():
            self.user.scrub(scrubber.stops.index(value))
        elif isinstance(field, Points):
            for index, (old, new) in enumerate(zip(getattr(settings, key), value, strict=True)):
                if old != new:
                    self.drag(f"{key}-{index}", new)
        elif isinstance(field, Switch):
            box.get_by_text(field.label).click()
        elif isinstance(field, Choice) and field.buttons:
            box.get_by_text(field.options[value], exact=True).click()
        elif isinstance(field, Choice):
            box.get_by_role("combobox").click()
            self.page.get_by_role("option", name=field.options[value], exact=True).click()
        elif box.get_by_role("spinbutton").count():
            box.get_by_role("spinbutton").fill(field.format(value))
            box.get_by_role("spinbutton").press("Enter")
        else:
            assert isinstance(field, Number)
            self.nudge(box.get_by_role("slider"), field, getattr(settings, key), value)
        self.user.settle()

    def nudge(self, slider, field, old, new):
        presses = round((new - old) / field.step)
        if isinstance(field, Ladder):
            if old not in field.rungs:  # that stop goes away after the first move
                old = min(field.rungs, key=lambda rung: (rung <= old, rung))
                slider.press("ArrowRight")
                self.user.settle()
            presses = field.rungs.index(new) - field.rungs.index(old)
        slider.focus()
        for _ in range(abs(presses)):
            self.page.keyboard.press("ArrowRight" if presses > 0 else "ArrowLeft")

    def drag(self, name, to):
        handle = self.user.player.locator(f"[data-handle={name}]").first
        panel = handle.evaluate("(it) => it.closest('[data-panel]').dataset.panel")
        handle.hover()
        self.page.mouse.down()
        self.page.mouse.move(*self.user.pixel(*to, panel), steps=2)
        self.page.mouse.up()
        self.user.settle()
