"""A round of Feast."""

from collections import deque
from collections.abc import Iterator, Sequence

from cabinet.games.feast.rules.diner import STREAK, Diner
from cabinet.games.feast.rules.menu import FINALE_AT_S, PLAY_S, POINTS, Kind, Serving, plan_menu
from cabinet.games.feast.rules.settings import FeastSettings
from cabinet.games.feast.rules.throws import (
    IN_REACH,
    Bitten,
    Bounced,
    Burnt,
    Dropped,
    Eaten,
    Event,
    Filled,
    FinaleBegan,
    StreakBegan,
    Throw,
    Thrown,
    TimeUp,
)
from cabinet.kit import TICKS_PER_S, Command, Phase, Round, Setup

_ALONE, _EACH_FRIEND = 1.3, 0.7
"""The goal, in menus. A friend adds less than they can eat, so that bringing a small one does not hurt."""
_MELON_PLACE = 0.5


class FeastRound(Round):
    ending_s = 3.0

    def __init__(self, settings: FeastSettings, setup: Setup) -> None:
        super().__init__(setup)
        self.diners = {seat: Diner(seat) for seat in setup.seats}
        """From left to right."""
        self.throws: list[Throw] = []
        """Those in the air, in the order of their arrival."""
        self.played = 0
        """Ticks since the count-in."""
        self._menu = deque(plan_menu(self.random, setup.pace))
        self._goal_share = settings.goal_percent / 100
        self._appetite = self._goal = 0.0
        self._follow_the_table()

    @property
    def goal(self) -> int:
        return max(1, round(self._goal))

    @property
    def eaten(self) -> int:
        return sum(self.scores)

    @property
    def left_s(self) -> float:
        return PLAY_S - self.played / TICKS_PER_S

    def next_for(self, seat: int) -> Throw | None:
        return next((throw for throw in self.throws if throw.wants(seat)), None)

    def ranking(self) -> Sequence[int]:
        return sorted(self.diners, key=lambda seat: -self.scores[seat])

    def update(self, commands: Sequence[Command], events: list[Event]) -> None:
        for seat, command in enumerate(commands):
            if command.spot is not None or (command.person and seat not in self.diners):
                self._sit_down(seat, command.spot)
            if seat in self.diners:
                self.diners[seat].follow(command)
        if self.phase is not Phase.ENDING and not self.won:
            self._follow_the_table()
        if self.phase is Phase.PLAY:
            self._play(events)

    def _sit_down(self, seat: int, spot: int | None) -> None:
        """Where they stand, as in a mirror. That holds too for one who takes over a seat that was left."""
        order = [other for other in self.diners if other != seat]
        order.insert(len(order) if spot is None else spot, seat)
        self.diners = {each: self.diners.get(each) or Diner(each) for each in order}

    def _follow_the_table(self) -> None:
        """Whoever comes or goes changes the goal by their part of what is still to be thrown."""
        friends = max(0, sum(not diner.away for diner in self.diners.values()) - 1)
        appetite = (_ALONE + _EACH_FRIEND * friends) * self._goal_share
        if appetite != self._appetite:
            self._goal += (appetite - self._appetite) * sum(serving.worth for serving in self._menu)
            self._appetite = appetite

    def _play(self, events: list[Event]) -> None:
        self.played += 1
        while self._menu and self._menu[0].thrown_at <= self.played:
            thrown = list(self._throw(self._menu.popleft()))
            self.throws += thrown
            events += map(Thrown, thrown)
        for throw in [it for it in self.throws if self.played >= it.serving.arrives_at - IN_REACH]:
            if self._offer(throw, events):
                self.throws.remove(throw)
        if self.played == FINALE_AT_S * TICKS_PER_S:
            events.append(FinaleBegan())
        if not self.won and self.eaten >= self.goal:
            self.won = True
            events.append(Filled())
        if self.left_s <= 0:
            events.append(TimeUp(self.won))
            self.end()

    def _throw(self, serving: Serving) -> Iterator[Throw]:
        """All lean the same way at once, so that real heads do not knock together."""
        seats = list(self.diners)
        while seats:
            seat = seats.pop(0)
            if serving.kind is Kind.CHILLI:
                places = {seat: self._last_place(seat)}
            elif serving.kind is Kind.MELON and seats and (len(seats) % 2 or self.random.random() < 0.5):
                places = {seat: _MELON_PLACE, seats.pop(0): -_MELON_PLACE}
            else:
                places = {seat: serving.place}
            yield Throw(serving, places, self.random.getrandbits(16))

    def _last_place(self, seat: int) -> float:
        """Where they will be if they go for all that is in the air."""
        places = (throw.places[seat] for throw in reversed(self.throws) if seat in throw.places)
        return next(places, self.diners[seat].place)

    def _offer(self, throw: Throw, events: list[Event]) -> bool:
        """Whether it is gone."""
        under = [self.diners[seat] for seat, place in throw.places.items() if self.diners[seat].under(place)]
        for diner in under:
            if throw.kind is Kind.CHILLI:
                # Only at the moment that it arrives, so that a mouth which is still shutting is spared.
                if diner.open and self.played >= throw.serving.arrives_at:
                    diner.burn()
                    events.append(Burnt(throw, diner.seat))
                    return True
            elif self._can_bite(diner, throw):
                self._bite(diner, throw, events)
                if not throw.bites_left:
                    return True
        if self.played < throw.gone_at:
            return False
        events.append(Bounced(throw, under[0].seat) if under and not throw.serving.waits else Dropped(throw))
        # Nobody can catch all of the finale.
        if throw.kind is not Kind.CHILLI and not throw.serving.in_finale:
            for seat in throw.places.keys() - throw.bitten_by:
                self.diners[seat].streak = 0
        return True

    def _can_bite(self, diner: Diner, throw: Throw) -> bool:
        has_room = diner.fresh if throw.kind in (Kind.SPAGHETTI, Kind.MELON) else not diner.full
        return diner.biting and has_room and throw.wants(diner.seat)

    def _bite(self, diner: Diner, throw: Throw, events: list[Event]) -> None:
        diner.take_bite()
        throw.bitten_by.append(diner.seat)
        if throw.bites_left:
            points = self._score(diner, throw) if throw.kind is Kind.SPAGHETTI else 0
            events.append(Bitten(throw, diner.seat, points))
            return
        for seat in throw.places:
            eater = self.diners[seat]
            events.append(Eaten(throw, seat, self._score(eater, throw)))
            eater.streak += 1
            if eater.streak == STREAK:
                events.append(StreakBegan(seat))

    def _score(self, diner: Diner, throw: Throw) -> int:
        points = 0 if diner.away else POINTS[throw.kind] * (2 if diner.doubling else 1)
        self.scores[diner.seat] += points
        return points
