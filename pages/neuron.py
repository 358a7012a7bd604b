"""Lesson 1: one unit, then a sum of bumps."""

import streamlit as st

from rbf_core.network import Network
from rbf_core.units import gaussian
from rbf_ui import common
from rbf_ui.challenges import Facts
from rbf_ui.lessons.neuron import LAB
from rbf_ui.lessons.neuron_bumps import HAND_BUMPS
from rbf_ui.page import Prose, show_page
from rbf_ui.settings import Settings, change


def controls(settings: Settings, facts: Facts) -> None:
    settings.controls("view")
    if settings.view == "one":
        settings.controls("center", "width", "x")
        return
    settings.controls("data")
    by_hand = settings.k == HAND_BUMPS and not settings.solved
    with st.container(horizontal=True, gap="xsmall"):
        st.button(
            "Solve", type="primary", disabled=not by_hand, on_click=change, kwargs={"solved": True}
        )
        st.button(
            "By hand", disabled=by_hand, on_click=change, kwargs={"solved": False, "k": HAND_BUMPS}
        )
        st.button("K = N", on_click=change, kwargs={"k": facts["most"]})
    settings.controls("k", "sigma")
    common.noise_and_seed(settings)


show_page(
    LAB,
    controls,
    Prose(
        """
        A unit cares about one thing: the distance r from its **center** c. Its answer φ is 1 at
        the center, 0.61 one **width** σ away, and about 0.01 at three σ.

        Under **Add bumps**, each bump is multiplied by a **weight** w, which may be negative,
        and the results are added. Fit the points by hand, then let **Solve** find the best
        weights for your centers. Raise K and the sum follows the points ever more closely: with
        enough bumps it can approximate any continuous curve on an interval, which is called
        *universal approximation*. At K = N, one bump for each training point, it reproduces the
        noise as well. Where one input has several outputs, as in the motorcycle data, the best
        it can do is their mean.

        The **RMSE**, or root mean squared error, is the size of a typical miss. The fit sees only
        the *training* points; the *test* points show how it does on new ones.
        """,
        r"""\begin{aligned}
        \varphi(x) &= \exp\left(-\frac{(x-c)^2}{2\sigma^2}\right) \\[6pt]
        f(x) &= \sum_{j=1}^{K} w_j\,\varphi_j(x)
        \end{aligned}""",
        [gaussian, Network.scores],
    ),
)
