"""The sweep on fifty samples, and whether a width rule beats one good σ on them."""

from dataclasses import dataclass
from functools import cache

from rbf_core.sweeps import Repeats, Sweep, repeat_sweep
from rbf_core.sweeps.contest import Contest, contest
from rbf_core.sweeps.cost import seconds_per_repeat
from rbf_core.sweeps.method import Widths
from rbf_core.sweeps.repeats import REPEATS
from rbf_ui.charts import sweep as charts
from rbf_ui.lessons.width.plan import Plan
from rbf_ui.player.scene import Plot, Table
from rbf_ui.server import repeats as queue
from rbf_ui.text import number, percent

RULES: dict[Widths, str] = {"neighbors": "Neighbor widths", "heuristic": "The heuristic"}


def _seconds(plan: Plan) -> float:
    return REPEATS * seconds_per_repeat(plan.method, plan.swept, plan.stops, len(plan.data.y))


def obstacle(plan: Plan) -> str:
    """Why this sweep is not repeated, or "" if it can be."""
    return queue.obstacle(_seconds(plan), None if plan.fresh else len(plan.data.y))


@dataclass(frozen=True)
class Repeated:
    """The rules are only compared in a sweep of σ, whose lowest mean is the one to beat."""

    sweep: Sweep
    repeats: Repeats
    rules: dict[Widths, Contest]
    samples: str  # what was repeated, in words

    @classmethod
    def of(cls, plan: Plan, sweep: Sweep) -> "Repeated":
        def repeated(it: Plan) -> Repeats:
            return repeat_sweep(
                sampler, it.method, it.swept, it.stops, turn=queue.turns(_seconds(it))
            )

        sampler, rules = cache(plan.sampler), {}
        repeats, other = repeated(plan), sampler(None, 1)
        shared = 0 if plan.fresh else len(other.y_test) / len(other.y)
        for rule in RULES if plan.swept == "sigma" else ():
            errors = repeated(plan.by_rule(rule)).test[0]
            rules[rule] = contest(errors, repeats.test[repeats.best], shared)
        samples = "fresh samples" if plan.fresh else "new splits of the same points"
        return cls(sweep, repeats, rules, f"{REPEATS} {samples}")

    def _spell(self, error: float) -> str:
        return percent(error, 1) if self.sweep.samples[0].classes else number(error)

    def plot(self) -> Plot:
        levels = {
            RULES[rule].lower(): it.mean for rule, it in self.rules.items() if rule == "neighbors"
        }
        return charts.spread_plot(self.sweep, self.repeats, levels)

    def sentences(self, headings: list[str]) -> list[str]:
        """Each stop's mean and spread, beside the one sample that is on show."""
        means, (low, high) = self.repeats.test.mean(axis=1), Repeats.band(self.repeats.test)
        best, spell = self.repeats.best, charts.speller(self.sweep)
        error = charts.error_name(self.sweep)
        lowest = f"{self._spell(means[best])}, at {charts.stop_label(self.sweep, best)}"
        return [
            f"Over {self.samples}, the mean test {error} is {self._spell(mean)}, and 8 in 10 lie "
            f"from {spell(low[index])} to {spell(high[index])}. "
            + (
                "No stop has a lower mean."
                if mean == means[best]
                else f"The lowest mean is {lowest}."
            )
            + f" The one sample on show: {headings[index].lower()}."
            for index, mean in enumerate(means)
        ]

    def table(self) -> Table:
        """The width rules against the single σ that did best on the same samples."""
        best = self.repeats.best
        holder = f"The best single {charts.stop_label(self.sweep, best)}"
        rows = [[holder, self._spell(self.repeats.test[best].mean()), "", ""]]
        rows += [
            [RULES[rule], self._spell(it.mean), str(it.wins), str(it.losses)]
            for rule, it in self.rules.items()
        ]
        own = self.rules["neighbors"]
        ahead = own.mean < self.repeats.test[best].mean()
        answer = {
            "better": "Here they do.",
            "worse": "No, here they do worse.",
            "level": "Not clearly: that could be chance."
            if ahead
            else "No, here they do no better.",
        }[own.outcome]
        header = ["Width rule", f"Mean test {charts.error_name(self.sweep)}", "Beats it", "Loses"]
        return Table(f"Do per-unit widths beat one good σ? {answer}", header, rows)
