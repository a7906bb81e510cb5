"""One round of Chomp, a tick at a time."""

from collections.abc import Sequence

from cabinet.games.chomp.rules import timing
from cabinet.games.chomp.rules.events import Chomped, Event, ItemEaten, PlayerEaten, TimeUp
from cabinet.games.chomp.rules.field import Field, squared_distance
from cabinet.games.chomp.rules.items import Items, Kind
from cabinet.games.chomp.rules.player import Glide, Player
from cabinet.games.chomp.rules.settings import ChompSettings
from cabinet.kit import SEATS, TICK_S, TICKS_PER_S, ZERO, Command, Counted, Phase, Round, Setup

LAST_SECONDS = 3
"""These are counted aloud, like those of the count-in."""
_BITE_REACH = 1.8
_FIRST_MARK = (14, 23)
_NEXT_MARK = (34, 59)
# Power pellets come by the usual points, so that an operator's own points change nothing but the scores.
_USUAL_POINTS = {Kind.PELLET: 1, Kind.FRUIT: 3, Kind.POWER: 0}
_USUAL_PLAYER_POINTS = 5


class ChompRound(Round):
    ending_s = 1.25

    def __init__(self, settings: ChompSettings, setup: Setup) -> None:
        super().__init__(setup)
        self.field = Field.for_screen(setup.screen, settings.field_slots)
        self.seed = setup.seed
        self.players = {seat: self._entering(seat) for seat in sorted(setup.seats)}
        self.hunter: Player | None = None
        """Whoever has the power to eat the others."""
        self.power_ends_at = 0
        self.power_length = timing.ticks(settings.power_seconds)
        self.ends_at = timing.PLAY_AT + timing.GO_SIGNAL + timing.ticks(settings.round_seconds)
        self.items = Items(self.field, self.random)
        self._base_step = settings.speed * TICK_S
        self._bank_step = settings.chomp_speed * TICK_S
        self._pace = setup.pace
        self._power_speed = settings.power_speed
        self._points = {Kind.PELLET: settings.pellet_points, Kind.FRUIT: settings.fruit_points, Kind.POWER: 0}
        self._player_points = settings.player_points
        self._eaten = 0
        self._power_mark = 0
        self._move_mark(*_FIRST_MARK)

    @property
    def longest_step(self) -> float:
        """The farthest that anyone can steer in one tick."""
        return (self._base_step + self._bank_step) * self._power_speed * self._pace

    @property
    def seconds_shown(self) -> int:
        """Whole seconds, rounded up, until the count-in or play ends."""
        return self.count or max(0, -((self.tick - self.ends_at) // TICKS_PER_S))

    def update(self, commands: Sequence[Command], events: list[Event]) -> None:
        for player in self.players.values():
            player.moved, player.dashing = ZERO, False
        if self.phase is not Phase.ENDING:
            self._obey(commands, events)
            if self.phase is Phase.PLAY:
                self._play(events)
            elif self.tick == timing.FIRST_FILL_AT:
                self.items.fill(self.tick)
            for player in self.players.values():
                if player.glide:
                    player.ride(player.glide, self.tick)
        if self.phase is Phase.PLAY:
            self._keep_time(events)

    def _entering(self, seat: int) -> Player:
        """They start close together, where everybody is looking, and each on their corner's side."""
        corner = self.field.corner(seat)
        x = self.field.width / 2 + (1.3 if seat % 2 else -1.3)
        y = self.field.height / 2 + (1.3 if seat // 2 else -1.3)
        return Player(seat, x, y, Glide((x, y), corner, 0, timing.OPENING_GLIDE))

    def _obey(self, commands: Sequence[Command], events: list[Event]) -> None:
        playing = self.phase is Phase.PLAY
        for seat, player in self.players.items():
            if player.mouth_open and not commands[seat].action:
                events.append(Chomped(seat))
            player.obey(commands[seat], banking=playing)

    def _play(self, events: list[Event]) -> None:
        if self.hunter and self.tick > self.power_ends_at:
            self.hunter = None
            self._move_mark(*_NEXT_MARK)
        afoot = [player for player in self.players.values() if not player.glide]
        for player in afoot:
            haste = self._power_speed if player is self.hunter else 1.0
            player.advance(self.field, self._base_step * haste, self._bank_step * haste, self._pace)
        if not self.hunter and self._eaten > self._power_mark and self.power_length:
            places = [copy for each in self.players.values() for copy in self.field.copies(each.x, each.y)]
            if self.items.place_power(self.tick, places):
                self._move_mark(*_NEXT_MARK)
        self.items.refill(self.tick)
        for player in afoot:
            self._eat_items(player, events)
        if self.hunter:
            self._eat_players(self.hunter, events)

    def _eat_items(self, player: Player, events: list[Event]) -> None:
        for item in self.items.take_within_reach(player.x, player.y, self.tick):
            points = self._points[item.kind]
            self.scores[player.seat] += points
            self._eaten += _USUAL_POINTS[item.kind]
            events.append(ItemEaten(player.seat, item, points))
            if item.kind is Kind.POWER:
                self.hunter, self.power_ends_at = player, self.tick + self.power_length
                self.items.remove_power()

    def _eat_players(self, hunter: Player, events: list[Event]) -> None:
        for prey in self.players.values():
            if prey is hunter or self.tick <= prey.safe_until:
                continue
            across, down = self.field.offset(prey.x - hunter.x, prey.y - hunter.y)
            if across * across + down * down < _BITE_REACH * _BITE_REACH:
                self.scores[hunter.seat] += self._player_points
                self._eaten += _USUAL_PLAYER_POINTS
                events.append(PlayerEaten(hunter.seat, prey.seat, self._player_points))
                self._send_home(prey)

    def _send_home(self, prey: Player) -> None:
        here = (prey.x, prey.y)
        home = max(map(self.field.corner, range(SEATS)), key=lambda corner: squared_distance(here, corner))
        prey.glide = Glide(here, home, self.tick, timing.GLIDE_HOME)
        prey.safe_until = self.tick + timing.GLIDE_HOME + timing.SAFE_AT_HOME
        prey.bank = 0.0

    def _move_mark(self, least: int, most: int) -> None:
        # Only `random` itself is promised to give the same numbers in every version of Python.
        self._power_mark = self._eaten + least + int(self.random.random() * (most - least + 1))

    def _keep_time(self, events: list[Event]) -> None:
        if self.tick == self.ends_at:
            self.end()
            events.append(TimeUp())
        elif self.tick % TICKS_PER_S == 0 and 0 < self.seconds_shown <= LAST_SECONDS:
            events.append(Counted(self.seconds_shown))
