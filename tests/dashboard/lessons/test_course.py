import plotly.graph_objects as go
import pytest

from boruta_lab.dashboard.lessons.course import SECONDS_A_ROUND, STEPS, Course
from boruta_lab.data.examples import EXAMPLES
from boruta_lab.selection.glossary import TERMS
from boruta_lab.selection.settings import make_settings


@pytest.mark.parametrize("step", STEPS.values(), ids=map(str, STEPS))
def test_every_step_draws_and_speaks_at_the_ends_of_its_controls(step):
    assert step.question.right in (*step.question.choices, None)
    go.Figure(step.teaser(**step.defaults).figure)
    go.Figure(step.show(**step.defaults).panels[0].figure)
    for control in step.controls:
        shown = step.defaults | dict([control.when] if control.when else [])
        options = control.options or (control.default, control.default + 1)
        scenes = [step.show(**shown | {control.name: end}) for end in (options[0], options[-1])]
        assert scenes[0].panels != scenes[1].panels
        for scene in scenes:
            make_settings(**scene.parameters)
            assert scene.example in EXAMPLES and set(scene.terms) <= TERMS.keys()
            assert 0 < len(" ".join(scene.sentences).split()) <= 55


def test_a_step_keeps_its_state_for_its_own_visitor_only():
    course = Course()
    course.attempt.guess, course.attempt.values["k"] = "Reveal the truth", 3
    course.go(2)
    assert course.attempt.guess is None
    course.go("1")
    assert course.attempt.guess and course.attempt.values == {"k": 3}
    assert Course().attempt.values == {"k": 10}


@pytest.mark.parametrize("number", [None, "", "0", "11", "-1", "2.5", "two", "9" * 5000])
def test_a_link_to_no_step_stays_put(number):
    course = Course(4)
    course.go(number)
    assert course.number == 4


def test_play_follows_the_clock_and_stops_at_the_end():
    course = Course(5)
    attempt, (control,) = course.attempt, STEPS[5].controls
    attempt.play(control, now=0)
    attempt.tick(3.5 * SECONDS_A_ROUND)
    assert attempt.playing and attempt.values == {"rounds": 4}
    attempt.tick(1e6)
    attempt.advance(control, 20)
    assert not attempt.playing and attempt.values == {"rounds": 100}
    attempt.play(control, now=0)
    course.go(6)
    assert not attempt.playing and attempt.values == {"rounds": 1}
