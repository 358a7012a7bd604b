"""One visitor's files. A new one replaces the old only once it can be used."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import numpy as np
import pandas as pd
import streamlit as st

from rbf_core.errors import InputError
from rbf_core.study.model import Model
from rbf_core.tables import Options, Table
from rbf_core.tables.sources import sheet_names
from rbf_ui.lessons.your_data.project import Project, ReadFile, example, next_serial
from rbf_ui.lessons.your_data.settings import Settings
from rbf_ui.server import jobs, uploads
from rbf_ui.server.uploads import Upload


@dataclass(frozen=True, eq=False)
class NewRows(ReadFile):
    """A second file, as one model read it, and that model's predictions."""

    model: Model
    predictions: dict[str, np.ndarray]
    preview: pd.DataFrame  # of the first rows, with their cells as they came
    notes: list[str]


@dataclass(frozen=True, eq=False)
class Saved:
    """A model from a file."""

    upload: Upload
    model: Model


Held = TypeVar("Held", Project, NewRows, Saved)


@dataclass(eq=False)
class Slot(Generic[Held]):
    """The file in use, and the one that is waiting to be read or was refused."""

    current: Held | None = None
    incoming: Upload | None = None
    options: Options = field(default_factory=Options)  # for the incoming file
    sheets: tuple[str, ...] = ()  # of a refused file
    problem: str = ""
    serial: int = field(default_factory=next_serial)  # gives widgets a fresh start

    @property
    def upload(self) -> Upload | None:
        return self.current.upload if self.current else None

    def offer(self, name: str, content: bytes) -> None:
        self.dismiss()
        try:
            self.incoming = uploads.receive(name, content, self.upload)
        except InputError as error:
            self.problem = f"{name} was not loaded. {error}"

    def read_again(self, upload: Upload, options: Options) -> None:
        if upload is not self.incoming:
            self.dismiss()
        self.incoming, self.options, self.problem = upload, options, ""

    def dismiss(self) -> None:
        """Forget the incoming file."""
        if self.incoming is not self.upload:
            release(self.incoming)
        self.incoming, self.options, self.sheets, self.problem = None, {}, (), ""
        self.serial = next_serial()

    def clear(self) -> None:
        self.dismiss()
        release(self.upload)
        self.current = None

    def settle(self, label: str, use: Callable[[Upload, Options], Held]) -> None:
        """Let the waiting file replace the present one, if `use` can make something of it."""
        if self.incoming is None or self.problem:
            return
        with jobs.turn(label):
            # An interrupted run of this session may have read it while this one waited.
            if (upload := self.incoming) is None or self.problem:
                return
            had = upload.table
            try:
                new, old = use(upload, self.options), self.upload
            except InputError as error:
                self._refuse(upload, had, str(error))
                return
            self.current = new
            if old is not upload:
                release(old)
            if self.incoming is upload:  # and not a newer file that has just arrived
                self.dismiss()

    def _refuse(self, upload: Upload, had: Table | None, cause: str) -> None:
        upload.table = had
        if upload is self.upload:
            self.dismiss()
            self.problem = f"{upload.name} stays as it was read before. {cause}"
        elif upload is self.incoming:
            self.sheets, upload.unreadable = self.sheets or sheet_names(upload.content), True
            upload.size = len(upload.content)
            self.problem = f"{upload.name} was not loaded. {cause}"


def release(upload: Upload | None) -> None:
    if upload is not None and upload is not example().upload:
        upload.release()


@dataclass(eq=False)
class Workspace:
    table: Slot[Project] = field(default_factory=lambda: Slot(example()))
    rows: Slot[NewRows] = field(default_factory=Slot)
    saved: Slot[Saved] = field(default_factory=Slot)
    set_aside: tuple[Project, NewRows | None] | None = None  # while the example is on show
    settings: Settings = field(default_factory=Settings)  # the latest, for a visitor who returns
    in_link: bool = True  # whether the link has been told of the latest upload

    @property
    def project(self) -> Project:
        return self.table.current or example()

    @property
    def has_table(self) -> bool:
        return not self.project.is_example or self.set_aside is not None

    def choose(self, project: Project) -> None:
        self.table.current = project
        self.table.serial = next_serial()

    def settle(self) -> None:
        """Read the table that is waiting, if there is one."""
        self.table.settle("Reading the table", self._read)

    def _read(self, upload: Upload, options: Options) -> Project:
        old, was = self.project, self.project.table
        upload.read(old.upload, **options)
        new = Project.of(upload, options)
        if upload is old.upload:
            return new.with_choices_of(old, was)
        if self.saved.current is None:
            self.rows.clear()
        for held in self.set_aside or ():
            release(held.upload if held else None)
        self.set_aside, self.in_link = None, False
        return new

    def use_example(self) -> None:
        self.table.dismiss()
        self.rows.dismiss()
        self.set_aside, self.rows.current = (self.project, self.rows.current), None
        self.choose(example())

    def take_back(self) -> None:
        """Undo `use_example`."""
        if self.set_aside:
            self.rows.clear()
            (project, self.rows.current), self.set_aside = self.set_aside, None
            self.choose(project)


def workspace() -> Workspace:
    """This visitor's workspace."""
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = Workspace()
    own: Workspace = st.session_state["workspace"]
    return own
