"""Taking the model home."""

from collections.abc import Callable

import streamlit as st

from rbf_core.errors import InputError
from rbf_core.study import exports
from rbf_core.study.model import Model
from rbf_core.study.trial import Study
from rbf_ui.lessons.your_data.workspace import Workspace
from rbf_ui.server import jobs
from rbf_ui.server.caching import remember
from rbf_ui.text import counted, markdown_text

KINDS = {"csv": "text/csv", "json": "application/json", "py": "text/x-python"}


def download(label: str, content: Callable[[], bytes | str], name: str) -> None:
    st.download_button(label, content, name, KINDS[name.split(".")[-1]], on_click="ignore")


def model_in_use(own: Workspace, study: Study | None) -> Model | None:
    """The saved model, or else the one just trained, with a line that says which."""
    if saved := own.saved.current:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(
                f"Using the saved model {saved.upload.name}, which predicts “{saved.model.target}”."
            )
            st.button("Go back to the model above", on_click=own.saved.clear)
        return saved.model
    if study is None:
        st.text("There is no trained model yet.")
        return None
    units = counted(len(study.model.network.units), "unit")
    st.text(f"Using the model above, which predicts “{study.model.target}” with {units}.")
    return study.model


def _why_unsaved(model: Model) -> str:
    try:
        with jobs.turn("Checking the model's size"):
            model.to_json()
    except InputError as error:
        return f"This model cannot be saved. {error} Leave out columns with long texts."
    return ""


def export(own: Workspace, study: Study | None) -> None:
    """The model in use, its predictions, and a script that repeats them."""
    if (model := model_in_use(own, study)) is None:
        return
    if problem := remember("unsaved", model, lambda: _why_unsaved(model)):
        st.error(markdown_text(problem))
        return
    project = own.project
    with st.container(horizontal=True):
        download("Model (JSON)", model.to_json, "model.json")
        if study and study.model is model:

            def predictions() -> bytes:
                with jobs.turn("Writing the predictions"):
                    return exports.study_csv(study, project.upload.content, project.table)

            download("Predictions (CSV)", predictions, "predictions.csv")
        download("Script (NumPy only)", exports.script, "predict.py")
    st.markdown(
        "The model file holds the preprocessing too, and its centers can be rows of your table. "
        "Repeat the predictions with `python predict.py model.json predictions.csv`, or with "
        '`model.predict(read_table("rows.csv", like=model))` after '
        '`model = load_model("model.json")`.'
    )
