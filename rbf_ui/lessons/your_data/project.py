"""A table that can be learned from, and what its visitor has chosen about it."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import count

import numpy as np

from rbf_core import planning
from rbf_core.data.bundled import FOLDER
from rbf_core.errors import InputError
from rbf_core.planning import Guess, Kind, Plan, Role
from rbf_core.study.trial import usable_targets
from rbf_core.tables import Options, Table, as_numbers, parse_table
from rbf_core.tables.reading import Reading
from rbf_ui.server.uploads import Upload

next_serial = count().__next__


@dataclass(frozen=True, eq=False)
class ReadFile:
    """Only the upload holds the table, so that releasing it frees the table too."""

    upload: Upload
    options: Options

    @property
    def table(self) -> Table:
        if self.upload.table is None:
            raise InputError("The server no longer holds this file. Upload it again.")
        return self.upload.table


@dataclass(frozen=True, eq=False)
class Project(ReadFile):
    """A choice makes a new project, so each one stands for one set of results."""

    proposed: dict[str, Role]
    guess: Guess
    chosen_targets: tuple[str, ...] = ()
    chosen_task: bool | None = None
    chosen_kinds: dict[str, Kind | None] = field(default_factory=dict)
    # Results are kept under this, since the project as their key would keep its table alive.
    serial: int = field(init=False, default_factory=next_serial)

    @classmethod
    def of(cls, upload: Upload, options: Options) -> "Project":
        """A project with a first guess that works. InputError if no column can be predicted."""
        frame = ReadFile(upload, options).table.frame
        roles = planning.roles(frame)
        first = cls(upload, options, roles, planning.guess_target(frame, roles))
        try:
            return first.checked()
        except InputError:
            why = "it is the last column that can be predicted"
            for name in reversed([name for name, role in roles.items() if role.kind]):
                with suppress(InputError):
                    return replace(first, guess=Guess((name,), why)).checked()
            raise

    def checked(self) -> "Project":
        usable_targets(self.table.frame, self.plan)
        return self

    @property
    def is_example(self) -> bool:
        return self.upload is example().upload

    @property
    def roles(self) -> dict[str, Role]:
        chosen = self.chosen_kinds.items()
        return self.proposed | {
            name: Role(kind, "" if kind else "you left it out") for name, kind in chosen
        }

    @cached_property
    def plan(self) -> Plan:
        plan = planning.propose(
            self.table.frame, self.chosen_targets or self.guess.targets, self.roles
        )
        return plan if self.chosen_task is None else replace(plan, classify=self.chosen_task)

    @cached_property
    def possible(self) -> dict[Kind, list[str]]:
        """The columns that could serve as each kind of input, apart from the targets."""
        frame, options = self.table.frame, planning.targets(self.table.frame)
        taken = {name for target in self.plan.targets for name in options[target]}
        found: dict[Kind, list[str]] = {"number": [], "category": []}
        for name in (name for name in frame.columns if name not in taken):
            values = frame[name].iloc[:2000].drop_duplicates()
            numbers = as_numbers(values, Reading.of(frame).decimal or ".")
            if self.roles[name].kind == "number" or np.isfinite(numbers).sum() > 1:
                found["number"].append(name)
            if self.roles[name].kind == "category" or 1 < len(values) <= 4 * planning.MOST_LEVELS:
                found["category"].append(name)
        return found

    def with_target(self, target: str) -> "Project":
        return replace(self, chosen_targets=(target,), chosen_task=None)

    def with_task(self, classify: bool) -> "Project":
        return replace(self, chosen_targets=self.chosen_targets[:1], chosen_task=classify)

    def with_more_targets(self, names: list[str]) -> "Project":
        return replace(self, chosen_targets=(self.plan.target, *names), chosen_task=False)

    def with_inputs(self, kind: Kind, names: list[str]) -> "Project":
        """These and no others are the inputs of one kind."""
        dropped = [n for n, was in self.plan.inputs.items() if was == kind and n not in names]
        added = [name for name in names if self.plan.inputs.get(name) != kind]
        changes = dict.fromkeys(dropped) | dict.fromkeys(added, kind)
        return replace(self, chosen_kinds=self.chosen_kinds | changes)

    def with_choices_of(self, old: "Project", was: Table) -> "Project":
        """A file read in another way keeps the choices about the columns that it still has."""
        before, now = list(was.frame.columns), list(self.table.frame.columns)
        names = {name: name for name in planning.targets(self.table.frame)}
        if len(before) == len(now) and was.sheet == self.table.sheet:
            names |= dict(zip(before, now, strict=True))  # An encoding changes their spelling.
        kinds = {names[name]: kind for name, kind in old.chosen_kinds.items() if name in names}
        targets = tuple(names[name] for name in old.chosen_targets if name in names)
        kept = replace(self, chosen_targets=targets, chosen_kinds=kinds)
        same = kept.plan.target == names.get((old.chosen_targets or old.guess.targets)[0])
        return replace(kept, chosen_task=old.chosen_task) if same else kept


@cache
def example() -> Project:
    """Shared by all visitors, and outside the bound on uploads."""
    content = (FOLDER / "penguins.csv").read_bytes()
    upload = Upload("the example, Palmer penguins", content, parse_table(content), session="")
    return Project.of(upload, {})
