from cabinet.games.maze.view.sharpness import PATIENCE_TICKS, QUALITIES, SETTLING_TICKS, Sharpness


def after(sharpness, ticks, late, ticks_to_a_frame=2):
    for tick in range(ticks):
        if tick % ticks_to_a_frame == 0:
            sharpness.frame()
        sharpness.tick(late)
    return QUALITIES.index(sharpness.quality)


def test_it_stops_giving_way_once_frames_keep_up_though_the_cabinet_still_spares_effects():
    sharpness = Sharpness()
    after(sharpness, SETTLING_TICKS + 1, late=True)
    assert after(sharpness, 1200, late=True, ticks_to_a_frame=1) == 2


def test_a_screen_that_is_meant_to_be_slow_stays_sharp():
    assert after(Sharpness(), 1200, late=False) == 0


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


def test_a_pi_4_starts_at_what_it_can_hold_and_never_tries_more():
    sharpness = Sharpness("V3D 4.2.14.0")
    after(sharpness, PATIENCE_TICKS, late=False)
    sharpness.begin_round()
    assert sharpness.quality == (756, 1)
    assert Sharpness("V3D 7.1.7.0").quality == (1080, 4)
