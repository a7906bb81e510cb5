"""Cuts a mouth's opening into chomps, so that each counts once. Lengths are in spans of the eyes."""

SWING = 0.045
"""A rise of this much is a chomp. It need not start from rest, since quick chomps never quite shut."""
SHUTS_AT = 0.03
STILL_OPEN = 0.12
_SAG_S = 0.5
"""A held mouth sags. Only a dip that is quicker than this counts."""
_DIP_SHARE, _LONGEST_DIP_S = 0.2, 0.15
"""A shallow dip must last for this share of the chomp, or it is a blurred frame."""
_DEEP = 0.12


class Chomps:
    def __init__(self) -> None:
        self.open = False
        self._extreme = 0.0
        """The widest since it opened, or the narrowest since it shut."""
        self.lasted_s = 0.0
        """Since it last opened or shut."""
        self._dip_s = 0.0

    def update(self, opening: float, jitter: float, dt: float) -> None:
        swing = SWING + jitter
        self.lasted_s += dt
        if not self.open:
            self._extreme = min(self._extreme, opening)
            if opening > self._extreme + swing:
                self.open, self._extreme, self.lasted_s, self._dip_s = True, opening, 0.0, 0.0
            return
        dipping = opening < max(SHUTS_AT, min(self._extreme / 2, self._extreme - swing, STILL_OPEN))
        self._dip_s = self._dip_s + dt if dipping else 0.0
        deep = self._extreme - opening > _DEEP
        if dipping and (deep or self._dip_s > min(_DIP_SHARE * self.lasted_s, _LONGEST_DIP_S)):
            self.open, self._extreme, self.lasted_s = False, opening, 0.0
        else:
            self._extreme = max(opening, self._extreme + (opening - self._extreme) * dt / _SAG_S)
