"""What a user said about roles, kept apart from the guesses so that it outlasts them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from boruta_lab.data.roles import SINGLE_ROLES, Roles

_ABOUT_A_TARGET = ("task", "positive", "without_classes")


@dataclass(frozen=True)
class RoleChoices:
    """A choice that does not apply to this target or this sheet waits until it does again."""

    target: str | None = None
    by_column: Mapping[str, str] = field(default_factory=dict)  # the latest last
    by_target: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def after(self, old: Roles, new: Roles) -> "RoleChoices":
        """These choices, and the step between two sets of roles for one target."""
        changed = changed_roles(old, new)
        earlier = {name: role for name, role in self.by_column.items() if name not in changed}
        about = {name: getattr(new, name) for name in _ABOUT_A_TARGET}
        return replace(
            self, by_column=earlier | changed, by_target={**self.by_target, new.target: about}
        )

    def applied(self, guessed: Roles, columns: Collection[str]) -> Roles:
        by_role: dict[str, list[str]] = {}
        for name, role in self.by_column.items():
            if name in columns and name != guessed.target:
                by_role.setdefault(role, []).append(name)
        roles = guessed
        for role, names in by_role.items():
            roles = roles.assign(names[-1:] if role in SINGLE_ROLES else names, role)
        return replace(roles, **self.by_target.get(roles.target, {}))


def changed_roles(old: Roles, new: Roles) -> dict[str, str]:
    """The new role of each column that has another."""
    before, now = old.by_column(), new.by_column()
    names = (name for name in now | before if now.get(name) != before.get(name))
    return {name: now.get(name, "feature") for name in names}
