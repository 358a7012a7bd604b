"""Using the model: on a typed row, on a second file, and at home."""

import inspect
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from rbf_core import planning
from rbf_core.errors import InputError
from rbf_core.study import predict_script
from rbf_core.study.encoding import NumberColumn
from rbf_core.study.exploring import two_columns
from rbf_core.study.model import Model, load_model
from rbf_core.tables import spreadsheet
from rbf_ui.controls.row_form import row_form
from rbf_ui.lessons.your_data.workspace import Workspace
from rbf_ui.server import jobs, uploads
from rbf_ui.server.caching import remember
from rbf_ui.server.uploads import Upload
from rbf_ui.text import counted, markdown_text

SENT_ROWS = 400


@dataclass(eq=False)
class Saved:
    """A model from a file. It keeps the file's place in the bound on uploads."""

    upload: Upload
    model: Model


def _keep(slot: str, name: str, content: bytes) -> None:
    """Hold a file in the session; after a bad one, the one before it stays."""
    try:
        upload = uploads.receive(name, content)
        st.session_state[slot] = Saved(upload, load_model(content)) if slot == "saved" else upload
    except InputError as error:
        st.session_state["file_problem"] = f"{name} was not loaded. {error}"


def _with_predictions(frame: pd.DataFrame, model: Model, predicted: Any) -> pd.DataFrame:
    name = f"predicted {model.target}"
    while name in frame:
        name += " (new)"
    return frame.assign(**{name: predicted})


def _typed_row(model: Model) -> None:
    starts: dict[str, Any] = {
        column.name: column.fill if isinstance(column, NumberColumn) else column.levels[::-1]
        for column in model.encoder.columns
    }
    predicted = model.predict(row_form(starts, f"row.{hash(model.encoder)}"))[0]
    shown = str(predicted) if model.classes else f"{predicted:.6g}"
    st.success(markdown_text(f"Predicted {model.target}: {shown}"))


def _second_file(own: Workspace, model: Model, upload: Upload) -> None:
    def predict() -> tuple[pd.DataFrame, list[str]]:
        with jobs.turn("Predicting"):
            table = upload.table or upload.read(decimal=own.options.get("decimal"))
            rows, notes = table.frame, list(table.notes)
            if not table.header:
                layouts = [[column.name for column in model.encoder.columns]]
                if own.study and model is own.study.model:
                    names = list(own.table.frame.columns)
                    layouts = [
                        names,
                        [name for name in names if name not in own.target_columns],
                        *layouts,
                    ]
                rows = planning.named_by_position(rows, *layouts)
            return _with_predictions(rows, model, model.predict(rows, notes)), notes

    rows, notes = remember("predictions", (model, upload), predict)
    st.text("\n".join([f"{upload.name}: {counted(len(rows), 'row')}.", *notes]))
    st.dataframe(
        rows.iloc[:100, [-1, *range(rows.shape[1] - 1)]],
        hide_index=True,
        height=250,
        placeholder="",
    )
    _download("Download these predictions", lambda: spreadsheet.to_csv(rows), "predictions.csv")


def predict(own: Workspace) -> None:
    """With the model just trained, or with one from a file."""
    state = st.session_state
    left, right = st.columns(2)
    with left:
        uploads.file_input(
            "Predict for the rows of a second file",
            "second_file",
            lambda *file: _keep("second", *file),
        )
    with right:
        uploads.file_input(
            "Predict with a saved model (JSON)", "model_file", lambda *file: _keep("saved", *file)
        )
    if problem := state.pop("file_problem", ""):
        st.error(markdown_text(problem))
    model = own.study.model if own.study else None
    if saved := state.get("saved"):
        model = saved.model
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"Using the saved model {saved.upload.name}.")
            st.button("Go back to the model above", on_click=lambda: state.pop("saved"))
    if model is None:
        return
    try:
        _typed_row(model)
        if upload := state.get("second"):
            _second_file(own, model, upload)
    except InputError as error:
        st.error(markdown_text(str(error)))


def _download(label: str, content: Any, name: str) -> None:
    kind = {"csv": "text/csv", "json": "application/json", "py": "text/x-python"}[
        name.split(".")[-1]
    ]
    st.download_button(label, content, name, kind, on_click="ignore")


def export(own: Workspace) -> None:
    """The model, its predictions, and a script that repeats them."""
    if own.study is None:
        st.text("There is no trained model to export yet.")
        return
    study, frame = own.study, own.table.frame

    def predictions() -> bytes:
        part = np.full(len(frame), "no target", dtype=object)
        part[study.train_rows], part[study.test_rows] = "training", "held out"
        rows = _with_predictions(frame, study.model, study.model.predict(frame))
        rows.insert(rows.shape[1] - 1, "part of the split", part, allow_duplicates=True)
        return spreadsheet.to_csv(rows)

    with st.container(horizontal=True):
        _download("Model (JSON)", study.model.to_json, "model.json")
        _download("Predictions (CSV)", predictions, "predictions.csv")
        _download("Script (NumPy only)", inspect.getsource(predict_script), "predict.py")
    st.markdown(
        "The model file holds the preprocessing too, and its centers can be rows of your table. "
        "Repeat the predictions with `python predict.py model.json predictions.csv`, or with "
        '`rbf_core.load_model("model.json").predict(table)`.'
    )


def send(own: Workspace) -> None:
    """Two columns, to be explored on the Playground or in the width lab."""
    numeric = [name for name, kind in own.plan.inputs.items() if kind == "number"]
    if len(numeric) < 2:
        st.text("This takes two input columns that hold numbers.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        first = st.selectbox("Across", numeric, 0, width=220)
        second = st.selectbox("Up", numeric, 1, width=220)
        pages = {"app.py": "Open on the Playground", "pages/width.py": "Open in the width lab"}
        chosen = [script for script, label in pages.items() if st.button(label)]
    st.caption(
        f"At most {SENT_ROWS} rows that have both numbers are drawn. A numeric target is cut into "
        "thirds; beyond five classes, the rarer ones are grouped. They never enter a link."
    )
    if chosen:
        try:
            st.session_state["sent_columns"] = two_columns(
                own.table.frame, own.plan, first, second, SENT_ROWS
            )
        except InputError as error:
            st.error(markdown_text(str(error)))
            return
        st.switch_page(chosen[0], query_params={"data": "yours"})
