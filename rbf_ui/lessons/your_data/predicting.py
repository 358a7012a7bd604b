"""Using the model: on a typed row, and on the rows of a second file."""

from functools import partial
from itertools import islice

import pandas as pd
import streamlit as st

from rbf_core.errors import InputError
from rbf_core.study.encoding import NumberColumn
from rbf_core.study.exploring import amount
from rbf_core.study.exports import prediction_columns
from rbf_core.study.model import Model, load_model
from rbf_core.study.trial import Study
from rbf_core.tables import Options, spreadsheet
from rbf_ui.controls.row_form import row_form
from rbf_ui.lessons.your_data.exporting import download, model_in_use
from rbf_ui.lessons.your_data.options import pick, reading_options, refusal
from rbf_ui.lessons.your_data.workspace import NewRows, Saved, Slot, Workspace
from rbf_ui.server import jobs, uploads
from rbf_ui.server.uploads import Upload
from rbf_ui.text import counted, markdown_text, shortened

SHOWN_ROWS = 100
MOST_BOXES = 100


def _load(upload: Upload, options: Options) -> Saved:
    try:
        return Saved(upload, load_model(upload.content))
    except InputError:
        upload.release()  # No option would help.
        raise


def _spelled(model: Model, value: str | float) -> str:
    return str(value) if model.classes else amount(float(value))


def _typed_row(model: Model, key: str) -> None:
    if len(model.encoder.columns) > MOST_BOXES:
        st.text(f"With more than {MOST_BOXES} columns, give the new rows as a file.")
        return
    starts = {
        column.name: column.fill if isinstance(column, NumberColumn) else column.levels
        for column in model.encoder.columns
    }
    try:
        values = model.predict(row_form(starts, key)).ravel()
    except InputError as error:
        st.error(markdown_text(str(error)))
        return
    pairs = zip(model.targets, values, strict=True)
    told = "; ".join(f"{target}: {_spelled(model, value)}" for target, value in pairs)
    st.success(markdown_text(f"Predicted {told}"))


def _predict(slot: Slot[NewRows], model: Model, upload: Upload, options: Options) -> NewRows:
    table = upload.read(slot.upload, **{**options, "like": model})
    notes = list(table.notes)
    predictions = prediction_columns(model, table, notes)
    first = islice(spreadsheet.own_rows(upload.content, table), SHOWN_ROWS)
    cells = pd.DataFrame([[shortened(cell, 200) for cell in row] for _, row in first])
    shown = {
        name: [_spelled(model, value) for value in column[:SHOWN_ROWS]]
        for name, column in predictions.items()
    }
    preview = pd.DataFrame(shown).join(cells.set_axis(table.frame.columns, axis=1))
    return NewRows(upload, options, model, predictions, preview, notes)


def _mapping(slot: Slot[NewRows], rows: NewRows) -> None:
    """For a file without a header: which of its columns is each input."""
    names, inputs = list(rows.table.frame.columns), rows.model.numeric
    first = rows.preview[names].iloc[0]
    places = {at: f"column {at + 1}: {shortened(cell, 12)}" for at, cell in enumerate(first)}

    def swap(name: str, place: int) -> None:
        given = [it if it in inputs else "" for it in names]
        given[names.index(name)], given[place] = given[place], name
        slot.read_again(rows.upload, {**rows.options, "names": given})

    st.warning("This file has no header. Check that each input comes from the right column.")
    with st.container(horizontal=True):
        for name in islice(inputs, MOST_BOXES):
            key = f"place.{slot.serial}.{name}"
            pick(markdown_text(name), places, names.index(name), key, partial(swap, name), 200)


def _results(slot: Slot[NewRows], rows: NewRows) -> None:
    def as_csv() -> bytes:
        with jobs.turn("Writing the predictions"):
            return spreadsheet.with_columns(rows.upload.content, rows.table, rows.predictions, True)

    reading_options(slot, rows.upload, rows.options, rows.table, rows.table.sheets)
    if not rows.table.header:
        _mapping(slot, rows)
    if rows.notes:
        st.text("\n".join(rows.notes))
    st.dataframe(rows.preview, hide_index=True, height=min(250, 38 + 35 * len(rows.preview)))
    download("Download these predictions", as_csv, "predictions.csv")


def _second_file(slot: Slot[NewRows], model: Model) -> None:
    use = partial(_predict, slot, model)
    slot.settle("Predicting", use)
    refusal(slot)
    if (rows := slot.current) is None:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(f"{rows.upload.name}: {counted(len(rows.table.frame), 'row')}.")
        st.button("Remove this file", on_click=slot.clear)
    if rows.model is not model:
        # Columns that were matched by hand hold only for the same inputs.
        same = rows.model.numeric.keys() == model.numeric.keys()
        was = rows.table
        try:
            with jobs.turn("Predicting"):
                options: Options = rows.options if same else {**rows.options, "names": None}
                rows = slot.current = use(rows.upload, options)
        except InputError as error:
            rows.upload.table = was
            st.error(markdown_text(f"The model in use cannot predict for this file. {error}"))
            return
        slot.dismiss()
    _results(slot, rows)


def predict(own: Workspace, study: Study | None) -> None:
    """With the model just trained, or with one from a file."""
    left, right = st.columns(2)
    with left:
        uploads.file_input("Predict for the rows of a second file", "second_file", own.rows.offer)
    with right:
        uploads.file_input("Predict with a saved model (JSON)", "model_file", own.saved.offer)
    own.saved.settle("Reading the model", _load)
    refusal(own.saved)
    if model := model_in_use(own, study):
        _second_file(own.rows, model)
        st.caption("Or type in one row." if own.rows.current else "Type in one row.")
        _typed_row(model, f"row.{(own.saved.upload or own.project.upload).name}")
