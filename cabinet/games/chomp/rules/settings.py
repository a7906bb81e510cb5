"""The numbers of Chomp that an operator can change."""

from functools import partial

from cabinet.kit import Applies, Section, setting

_rule = partial(setting, applies=Applies.NEXT_ROUND)


class ChompSettings(Section):
    """Chomp's rules. Lengths are in slots: a player is 2 slots wide."""

    round_seconds: int = _rule(30, "How long a round lasts after the go signal.", unit="s", low=5, high=300)
    field_slots: int = _rule(
        21, "The field's long side. More slots make everything smaller.", unit="slots", low=13, high=31
    )
    speed: float = _rule(2.5, "How fast a player moves without chomping.", unit="slots/s", low=0, high=10)
    chomp_speed: float = _rule(3.5, "The most that chomping adds to it.", unit="slots/s", low=0, high=10)
    power_speed: float = _rule(1.2, "Multiplies both speeds after a power pellet.", unit="×", low=1, high=2)
    power_seconds: float = _rule(
        5.1,
        "How long a power pellet lets its eater eat the others. 0 leaves them out.",
        unit="s",
        low=0,
        high=30,
    )
    pellet_points: int = _rule(1, "The score for a pellet.", unit="points", low=0, high=100)
    fruit_points: int = _rule(3, "The score for a fruit.", unit="points", low=0, high=100)
    player_points: int = _rule(5, "The score for eating another player.", unit="points", low=0, high=100)
