"""What goes into the bank's pictures, what comes out, and the stages that improve the recipe."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Literal

from rbf_core.applications import bank_data
from rbf_core.applications.bank import Columns, Width
from rbf_ui.controls.fields import Choice, Ladder, Number, Places, Points, Switch
from rbf_ui.controls.form import Form
from rbf_ui.course.lab import Figure, Scrubber
from rbf_ui.text import percent

View = Literal["steps", "rivals", "dimensions", "far"]
Rows = Literal["sample", "full"]

VIEWS = {
    "steps": "The recipe, stage by stage",
    "rivals": "Against an MLP",
    "dimensions": "Many dimensions",
    "far": "Far from the data",
}
WIDTHS = {"published": "Published rule", "validated": "Validated", "trained": "Trained by Adam"}
THRESHOLDS = tuple(round(0.05 * step, 2) for step in range(1, 20))
USELESS = (0, 2, 5, 10, 20, 40)
FAR_LOW, FAR_HIGH = -1.5, 2.5

_STAGES: dict[str, tuple[str, dict[str, object]]] = {  # each keeps the changes before it
    "published": ("As published", {}),
    "bias": ("Add a bias", {"bias": True}),
    "onehot": ("One-hot columns", {"onehot": True}),
    "centers": ("More centers", {"k": 128}),
    "sigma": ("A validated σ", {"width": "validated"}),
    "threshold": ("A lower threshold", {"threshold": 0.25}),
    "trained": ("Trained widths", {"width": "trained"}),
    "honest": ("Without duration", {"duration": False}),
}
STAGES = {key: f"{place}. {name}" for place, (key, (name, _)) in enumerate(_STAGES.items())}
_STAGED = ("step",)


class _Rows(Choice):
    def clamp(self, value: str) -> str:
        return "full" if value == "full" and bank_data.full() is not None else "sample"


@dataclass(frozen=True)
class Settings:
    view: Annotated[View, Choice("View", VIEWS)] = "steps"
    rows: Annotated[Rows, _Rows("Rows", {"sample": "Sample", "full": "All"}, True)] = "full"
    step: Annotated[str, Choice("Start from stage", STAGES)] = "published"
    k: Annotated[int, Ladder.of("Units K", (2, 4, 8, 16, 32, 64, 128, 256), follows=_STAGED)] = 8
    width: Annotated[Width, Choice("Width σ", WIDTHS, follows=_STAGED)] = "published"
    bias: Annotated[bool, Switch("Bias", follows=_STAGED)] = False
    onehot: Annotated[bool, Switch("One-hot columns", follows=_STAGED)] = False
    scaled: Annotated[bool, Switch("Standardize", follows=_STAGED)] = True
    duration: Annotated[bool, Switch("Use the call's duration", follows=_STAGED)] = True
    threshold: Annotated[float, Number("Threshold", 0.05, 0.95, 0.05, follows=_STAGED)] = 0.5
    seed: Annotated[int, Number("Seed", 0, 99, typed=True)] = 0
    useless: Annotated[int, Ladder.of("Useless columns", USELESS)] = 40
    probe: Annotated[Places, Points("Probe", 1, FAR_LOW, FAR_HIGH)] = ((2.1, -1.0),)

    @property
    def columns(self) -> Columns:
        return Columns(self.onehot, self.duration, self.scaled)

    @property
    def uses_clients(self) -> bool:
        return self.view in ("steps", "rivals")


def at_stage(settings: Settings, stage: str) -> Settings:
    """The settings with that stage's model in place of their own."""
    changes: dict[str, object] = {
        key: getattr(Settings, key) for key, field in FORM.fields.items() if field.follows
    }
    for key in list(STAGES)[: list(STAGES).index(stage) + 1]:
        changes |= _STAGES[key][1]
    return replace(settings, step=stage, **changes)  # type: ignore[arg-type]


def _presets(settings: Settings) -> Settings:
    """A link that names the rivals and no stage sets the best network against them."""
    stage = "trained" if settings.view == "rivals" else "published"
    return replace(at_stage(settings, settings.step), step=stage)


FORM = Form(Settings, _presets)


def scrubber(settings: Settings) -> Scrubber | None:
    """The threshold, or the number of useless columns. A link may name a value between stops."""
    if settings.view == "dimensions":
        return Scrubber("useless", tuple(sorted({*USELESS, settings.useless})))
    stops = tuple(sorted({*THRESHOLDS, settings.threshold}))
    return Scrubber("threshold", stops) if settings.uses_clients else None


_share = partial(Figure, spell=partial(percent, digits=1))
_area = partial(Figure, spell="{:.3f}".format)


@dataclass(frozen=True)
class Figures:
    """Each view fills in its own."""

    accuracy: Annotated[float | None, _share("Test accuracy")] = None
    baseline: Annotated[float | None, _share("Accuracy of always saying “no”")] = None
    recall: Annotated[float | None, _share("Recall")] = None
    precision: Annotated[float | None, _share("Precision")] = None
    auc: Annotated[float | None, _area("AUC")] = None
    mlp_auc: Annotated[float | None, _area("The MLP's AUC")] = None
    clients: Annotated[int | None, Figure("Test clients")] = None
    takers: Annotated[int | None, Figure("Test clients who say yes")] = None
    decliners: Annotated[int | None, Figure("Test clients who say no")] = None
    taker_share: Annotated[float | None, _share("Share who say yes")] = None
    found: Annotated[int | None, Figure("Right “yes” predictions")] = None
    wasted: Annotated[int | None, Figure("Wrong “yes” predictions")] = None
    common_accuracy: Annotated[float | None, _share("Accuracy with one σ")] = None
    trained_accuracy: Annotated[float | None, _share("Accuracy with trained widths")] = None
    mlp_accuracy: Annotated[float | None, _share("The MLP's accuracy")] = None
    mlp_lead: Annotated[float | None, _share("The MLP's lead over one σ")] = None
    strongest: Annotated[float | None, Figure("The strongest activation at the ?")] = None
    confidence: Annotated[float | None, _share("The network's confidence at the ?")] = None
    mlp_confidence: Annotated[float | None, _share("The MLP's confidence at the ?")] = None
