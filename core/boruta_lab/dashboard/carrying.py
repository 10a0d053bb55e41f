"""A new upload takes over the roles and choices of the last one, if it has the same columns."""

from dataclasses import dataclass, replace

from boruta_lab.analysis.final_list import Cut
from boruta_lab.analysis.origin import Origin
from boruta_lab.analysis.precedent import Precedent
from boruta_lab.dashboard.workspace import Workspace
from boruta_lab.data.dataset import open_dataset
from boruta_lab.data.names import quoted
from boruta_lab.errors import InputError


@dataclass
class Carried:
    precedent: Precedent | None = None
    sentences: tuple[str, ...] = ()  # for the user, until dismissed


def carried(workspace: Workspace) -> Carried:
    """What the current file took over."""
    return workspace.slot((Carried, workspace.origin.file_key), Carried, lasting=True)


def open_like_the_last(workspace: Workspace, name: str, content: bytes) -> bool:
    """False, with nothing changed, where the file is of another kind."""
    old = workspace.own_table
    if old is None or old.error or old.source == content:
        return False
    precedent = _precedent(workspace, Origin(old))
    if (dataset := precedent.read(content, name, old.target_file)) is None:
        return False
    try:
        dataset, misfits = precedent.carried_to(dataset)
    except InputError:
        return False
    workspace.open(dataset)
    if not workspace.choices:
        workspace.set_choices(precedent.choices)
        workspace.cut = replace(precedent.cut, names=(), among=())
    opening = f"Roles, choices and notes carry over from {quoted(precedent.name)}."
    is_plain = old.roles == old.guessed_roles(old.roles.target) and not old.options.overrides()
    is_news = misfits or precedent.choices or not is_plain
    now = carried(workspace)
    now.precedent, now.sentences = precedent, (opening, *misfits) if is_news else ()
    return True


def start_afresh(workspace: Workspace) -> None:
    dataset = workspace.dataset
    if dataset.source is not None:
        workspace.open(open_dataset(dataset.source, dataset.name))
        workspace.set_choices({})
        workspace.cut = Cut()
        carried(workspace).sentences = ()


def _precedent(workspace: Workspace, origin: Origin) -> Precedent:
    dataset, on_screen = origin.dataset, workspace.origin.key == origin.key
    runs = [run for run in workspace.history.runs if run.origin.key == origin.key]
    result = (workspace.shown if on_screen else None) or (runs[-1].result() if runs else None)
    choices, cut = workspace.list_of(origin)
    verdicts = result.verdicts if result and len(result.evidence) else None
    return Precedent(
        dataset.name,
        dataset.options,
        dataset.roles,
        dataset.feature_names,
        workspace.settings,
        dict(choices),
        cut.renewed(dataset.problem, verdicts) if verdicts else cut,
        verdicts,
    )
