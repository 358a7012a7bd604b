"""The Playground, which is the home page: `streamlit run app.py`."""

import streamlit as st

from rbf_core.network import Network
from rbf_core.units import gaussian
from rbf_ui import common, sketch
from rbf_ui.challenges import Facts
from rbf_ui.lessons.playground import LAB, pin_of
from rbf_ui.page import Prose, show_page
from rbf_ui.settings import Settings, change


def basic(settings: Settings) -> None:
    settings.controls("k")
    if not settings.heuristic:  # the slider would show a σ that is not in use
        settings.controls("sigma")
    settings.controls("lr", "epochs", disabled=settings.solver == "lstsq")
    common.noise_and_seed(settings)


def advanced(settings: Settings) -> None:
    settings.controls("basis", "normalized", "heuristic", "alpha")
    settings.controls("loss", "batch", disabled=settings.solver != "sgd")


def controls(settings: Settings, facts: Facts) -> None:
    common.data_and_centers(settings)
    sketch.controls(settings)
    settings.controls("solver")
    with st.container(height=350, border=False, gap="xsmall"):
        (advanced if st.session_state.get("more") else basic)(settings)
    with st.container(horizontal=True, vertical_alignment="center"):
        pin = "" if settings.pin else pin_of(settings)
        st.button(
            "Pin this run" if pin else "Unpin", key="pin", on_click=change, kwargs={"pin": pin}
        )
        st.toggle("More", key="more")


show_page(
    LAB,
    controls,
    Prose(
        """
        Each of the **K** hidden units has a center and a width **σ**, and answers more strongly
        the closer an input is. Each class adds up those answers with weights w of its own and a
        constant b, the bias, and the largest sum wins. The color is deeper where the winner leads
        by more, and fades where no unit fires.

        **SGD** (stochastic gradient descent) nudges the weights after every point; an epoch is one
        pass over the points, and the learning rate is the size of the nudge. **Least squares**
        finds the best weights in one step, so its animation adds units instead. **Adam** also
        moves the centers and stretches the circles. The curves show the mean squared error (MSE)
        and the accuracy, on the training points and on test points that the network never saw.

        Click the picture, then use Space, ←, →, Home, End and R. The address of this page holds
        every setting, so you can share it.
        """,
        r"""\begin{aligned}
        \varphi_j(x) &= \exp\left(-\frac{\lVert x-c_j\rVert^2}{2\sigma^2}\right) \\[6pt]
        \text{score}_k(x) &= \sum_{j=1}^{K} w_{jk}\,\varphi_j(x) + b_k
        \end{aligned}""",
        [gaussian, Network],
    ),
)
