"""One visitor's table, what they chose about it, and the model trained on it."""

from dataclasses import dataclass, field
from itertools import count
from typing import Any

import streamlit as st

from rbf_core import planning
from rbf_core.data.bundled import FOLDER
from rbf_core.errors import InputError
from rbf_core.planning import Plan
from rbf_core.study.trial import Study
from rbf_core.tables import Table
from rbf_ui.server import jobs, uploads
from rbf_ui.server.uploads import Upload

EXAMPLE = "the bundled Palmer penguins"
_revisions = count()


@dataclass(eq=False)
class Workspace:
    """A new file replaces the old one only once it has been read, so a bad one loses nothing."""

    current: Upload | None = None
    incoming: Upload | None = None  # not yet read, or not readable with the present options
    options: dict[str, Any] = field(default_factory=dict)  # for reading; the rest is worked out
    problem: str = ""
    roles: dict[str, tuple[str, str]] = field(default_factory=dict)
    target: str = ""
    classify: bool = True
    revision: int = field(default_factory=_revisions.__next__)  # changes with any of the above
    study: Study | None = None

    @property
    def table(self) -> Table:
        if self.current is None or self.current.table is None:
            raise InputError("No table has been read yet.")
        return self.current.table

    def touch(self) -> None:
        self.revision = next(_revisions)

    def offer(self, name: str, content: bytes) -> None:
        """Queue a file to be read."""
        try:
            self.incoming, self.problem = uploads.receive(name, content, self.current), ""
            self.options = {}
        except InputError as error:
            self.incoming, self.problem = None, f"{name} was not loaded. {error}"

    def offer_example(self) -> None:
        self.incoming, self.problem = Upload(EXAMPLE, (FOLDER / "penguins.csv").read_bytes()), ""
        self.options = {}

    def reread(self, **options: Any) -> None:
        """Read the latest file again with other options."""
        self.options |= options
        self.incoming, self.problem = self.incoming or self.current, ""

    def settle(self) -> None:
        """Read the file that is waiting, if there is one, and propose a plan for it."""
        if self.current is None and self.incoming is None:
            self.offer_example()
        if self.incoming is None or self.problem:
            return
        with jobs.turn("Reading the table"):
            # An interrupted run of this same session may have read it while this one waited.
            if (incoming := self.incoming) is None:
                return
            try:
                frame = incoming.read(self.current, **self.options).frame
            except InputError as error:
                self.problem = f"{incoming.name} was not loaded. {error}"
                return
            self.current, self.roles = incoming, planning.roles(frame)
            self.choose_target(planning.propose_target(frame, list(self._kinds())))
            if self.incoming is incoming:  # and not a newer file that has just arrived
                self.incoming = None

    def choose_target(self, target: str) -> None:
        self.target = target
        self.classify = planning.proposes_classes(planning.target_column(self.table.frame, target))
        self.touch()

    def choose_task(self, classify: bool) -> None:
        self.classify = classify
        self.touch()

    def choose_role(self, name: str, kind: str) -> None:
        self.roles[name] = (kind, "you left it out" if kind == planning.LEFT_OUT else "")
        self.touch()

    def _kinds(self) -> dict[str, str]:
        return {name: kind for name, (kind, _) in self.roles.items() if kind != planning.LEFT_OUT}

    @property
    def target_columns(self) -> list[str]:
        return planning.targets(self.table.frame)[self.target]

    @property
    def plan(self) -> Plan:
        made_of = self.target_columns
        inputs = {name: kind for name, kind in self._kinds().items() if name not in made_of}
        return Plan(self.target, self.classify, inputs)


def workspace() -> Workspace:
    """This visitor's workspace."""
    own: Workspace = st.session_state.setdefault("workspace", Workspace())
    return own
