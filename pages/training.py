"""Lesson 5: online training, the 28-item demo."""

from rbf_core.fast.sgd import run_epochs
from rbf_ui.challenges import Facts
from rbf_ui.lessons.training import LAB
from rbf_ui.page import Prose, show_page
from rbf_ui.settings import Settings


def controls(settings: Settings, facts: Facts) -> None:
    settings.controls("k", "sigma", "lr", "epochs", "loss")
    settings.side_by_side("seed", "item")
    settings.controls("linear", "validate")


show_page(
    LAB,
    controls,
    Prose(
        """
        This is James McCaffrey's demo (*Visual Studio Magazine*, March 2020) with its published
        settings. Fifteen random items become the centers. **Softmax** turns the three scores into
        outputs o that are positive and sum to 1, and the target t is 1 for the right class.
        Weights start near zero, so each class gets a third and the MSE starts near 2/3.

        Each **epoch** visits the items in a fresh order, and after every item each weight moves a
        little, by the **learning rate** η. Only units that fire for an item learn from it. The
        published rule keeps just the diagonal of softmax's derivative; cross-entropy drops the
        factor o(1 − o).

        **Why the digits differ from the article's.** It prints only 6 of its 28 items, so this
        set is a reconstruction with 22 made up, and the random numbers differ too. The article's
        MSE falls from 0.6654 to 0.3272, and its query gives (0.1354, 0.3190, 0.5455): liberal.
        """,
        r"""\begin{aligned}
        g_k &= \eta\,(o_k - t_k)\,o_k\,(1 - o_k) \\[4pt]
        w_{jk} &\leftarrow w_{jk} - g_k\,\varphi_j \\[4pt]
        b_k &\leftarrow b_k - g_k
        \end{aligned}""",
        [run_epochs],
    ),
)
