from pages.parts.shared import bound as widgets


def test_a_late_report_from_a_replaced_widget_is_not_the_users_choice(monkeypatch):
    state, stored = {}, []
    monkeypatch.setattr(widgets.st, "session_state", state)
    old = widgets.bound("perc", 100, stored.append)
    state[old["key"]] = 100
    new = widgets.bound("perc", 98, stored.append)
    assert new["key"] != old["key"]
    old["on_change"]()
    for choice in (90, 98):
        state[new["key"]] = choice
        new["on_change"]()
    assert stored == [90, 98]
