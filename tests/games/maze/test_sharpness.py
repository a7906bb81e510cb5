from cabinet.games.maze.view.sharpness import PATIENCE_TICKS, QUALITIES, SETTLING_TICKS, Sharpness


def after(sharpness, ticks, late):
    for _ in range(ticks):
        sharpness.tick(late)
    return QUALITIES.index(sharpness.quality)


def test_it_gives_way_at_once_and_then_a_step_at_a_time():
    sharpness = Sharpness()
    steps = [after(sharpness, ticks, late=True) for ticks in (0, 1, SETTLING_TICKS - 1, 1, 1000)]
    assert steps == [0, 1, 1, 2, len(QUALITIES) - 1]


def test_it_recovers_only_between_rounds_and_after_a_long_calm():
    sharpness = Sharpness()
    after(sharpness, SETTLING_TICKS + 1, late=True)
    after(sharpness, PATIENCE_TICKS - 1, late=False)
    sharpness.begin_round()
    assert after(sharpness, 1, late=False) == 2
    sharpness.begin_round()
    sharpness.begin_round()
    assert sharpness.quality == QUALITIES[1]
