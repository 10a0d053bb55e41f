"""Moving between Learn's steps, their links, and the way out to Explore."""

import streamlit as st

from boruta_lab.dashboard.lessons.course import Course
from pages.parts.shared.bound import bound
from pages.parts.shared.export.bar import dialog_button
from pages.parts.shared.workspace import current_workspace

_PRESENTER = "presenter"
_EXPLORE_HELP = (
    "Replaces Explore's table, settings and results with this step's. "
    "Your table stays in the Table list, and your settings come back with it."
)


def course() -> Course:
    return current_workspace().slot(Course, Course, lasting=True)


def presenting() -> bool:
    return st.query_params.get("view") == _PRESENTER


def follow_link() -> None:
    """The address names the step. Without one, the visitor carries on where they were."""
    if st.query_params.get("route") == "short":
        course().take_route(True)
    _go(st.query_params.get("step"))


def navigation() -> None:
    number, route = course().number, course().route
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="learn_bar"):
        back, forth = ":material/arrow_back:", ":material/arrow_forward:"
        st.button("Back", icon=back, disabled=number == route[0], on_click=_go, args=(number - 1,))
        if not presenting():
            st.segmented_control(
                "Go to a step",
                route,
                default=number,
                required=True,
                label_visibility="collapsed",
                **bound(f"learn_step_{len(route)}", number, _go),
            )
        st.button(
            "Next",
            icon=forth,
            icon_position="right",
            type="secondary" if course().attempt.guess is None else "primary",
            disabled=number == route[-1],
            key="learn_next",
            on_click=_go,
            args=(number + 1,),
        )
        if number == route[-1]:
            st.button("Start over", icon=":material/replay:", on_click=_start_over)
        if not presenting():
            short, tip = course().is_short, "Only the five steps from shadows to luck."
            st.toggle("Ten minutes", short, help=tip, **bound("route", short, _take_route))
        st.space("stretch")
        if presenting():
            st.button("Leave presenter view", type="tertiary", on_click=_present, args=(False,))
        else:
            if st.button("Open this in Explore", help=_EXPLORE_HELP):
                _open_in_explore()
            st.button("Presenter view", on_click=_present)
            dialog_button("Export", type="tertiary")


def _go(number: object) -> None:
    course().go(number)
    if not course().is_short:
        st.query_params.pop("route", None)
    # Writing the same address again would add a step to the browser's history.
    if st.query_params.get("step") != str(course().number):
        st.query_params["step"] = str(course().number)


def _take_route(is_short: bool) -> None:
    course().take_route(is_short)
    _go(course().number)


def _start_over() -> None:
    course().start_over()
    _go(course().number)


def _present(wanted: bool = True) -> None:
    if wanted:
        st.query_params["view"] = _PRESENTER
    else:
        st.query_params.pop("view", None)


def _open_in_explore() -> None:
    course().attempt.pause()
    workspace, scene = current_workspace(), course().attempt.scene()
    workspace.open_lesson(scene.example, scene.parameters)
    st.switch_page("pages/explore.py")
