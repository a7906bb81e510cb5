from cabinet.bench import maze
from cabinet.bench.figure import Options


def test_a_maze_frame_gets_its_three_figures(monkeypatch):
    monkeypatch.setattr(maze, "_DRAWN_EVERY", 200)
    calls, triangles, python = maze.measure(Options())
    assert calls.within_budget
    assert triangles.within_budget
    assert min(calls.value, triangles.value, python.value) > 0
