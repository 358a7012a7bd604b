"""Random links to a lab, with allowed, extreme and nonsensical values."""

from rbf_core.data import drawing
from rbf_ui.controls import common
from rbf_ui.controls.fields import Choice, Ladder, Number, Points, Switch

NONSENSE = [
    *("", "nan", "inf", "-1", "0", "1e308", "-1e308", "1e-320"),
    *("9" * 5000, "<b>", "1_2_3", "🙂", "0.5_nan"),
]


def allowed_text(key, field, rng, extreme=True):
    if isinstance(field, Choice):
        return rng.choice([word for word in field.options if word != "yours"])
    if isinstance(field, Switch):
        return rng.choice("01")
    if isinstance(field, Number):
        usual = (
            rng.choice(field.rungs)
            if isinstance(field, Ladder)
            else rng.uniform(field.low, field.high)
        )
        return field.format(
            field.clamp(rng.choice([usual] * 2 + [field.low, field.high] * extreme))
        )
    if isinstance(field, Points):
        count = 2 * (field.count or rng.randint(1, 9))
        return "_".join(
            str(rng.choice([rng.random(), *[0, 1, 99] * extreme])) for _ in range(count)
        )
    if key == "points":
        count = rng.choice([30, *[0, 1, 2, 3] * extreme])
        places = [
            (rng.randrange(1001), rng.choice([500, 900]), rng.randrange(5)) for _ in range(count)
        ]
        return drawing.encode(tuple(places))
    if key == "pin":
        return f"solver={rng.choice(list(common.SOLVERS))}&k={rng.randint(1, 60)}"
    return "_".join(f"{rng.uniform(0, 1):.2f}" for _ in range(2 * rng.randint(1, 20)))


def random_link(form, rng, share=1.0, nonsense=0.0, extreme=True):
    """Values for about `share` of the settings."""
    return {
        key: rng.choice(NONSENSE)
        if rng.random() < nonsense
        else allowed_text(key, field, rng, extreme)
        for key, field in form.fields.items()
        if rng.random() < share
    }
