from cabinet.storage.report import dead_buttons
from cabinet.storage.usage import Count, Tally

WIRED = ["panel1.a", "panel1.up", "panel2.a", "mute"]


def dead(*days):
    counts = {
        Count(f"2026-03-{number:02}", Tally.PRESSES, input=button): count
        for number, presses in enumerate(days, 1)
        for button, count in presses.items()
    }
    return dead_buttons(counts, WIRED)


def test_a_button_seems_dead_only_once_its_neighbours_have_been_busy():
    worked = {"panel1.a": 300, "panel1.up": 100}
    assert dead(worked, {"panel1.a": 300}) == []
    assert dead(worked, {"panel1.a": 300}, {"panel1.a": 300}) == ["panel1.up"]
    assert dead({"panel1.a": 600}, worked) == []


def test_a_button_that_never_worked_and_a_pads_button_are_found():
    assert dead({"panel1.a": 600, "pad1.b": 5}, {"pad1.a": 600}) == ["pad1.b", "panel1.up"]


def test_a_silent_panel_is_dead_only_if_it_once_worked():
    busy = {"panel1.a": 5000, "panel1.up": 100}
    assert dead(busy, busy) == []
    assert dead({"panel2.a": 9}, busy) == ["panel2.a"]
