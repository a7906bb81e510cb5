"""Pong. The court runs from -1 to 1 both ways, with a bat at the bottom (end 1) and at the top (end -1)."""

from random import Random

from cabinet import kit
from cabinet.kit import draw

BAT_Y, BAT_REACH, BALL = 0.74, 0.22, 0.045


class PongSettings(kit.Section):
    """Pong's rules."""

    round_seconds: int = kit.setting(30, "How long a round lasts.", unit="s", low=5, high=120)


class PongRound(kit.Round):
    def __init__(self, settings, setup):
        super().__init__(setup)
        self.seconds, self.left = settings.round_seconds, 1.0
        self.seats = dict(zip((1, -1), setup.seats, strict=True))
        self.bats = {1: 0.0, -1: 0.0}
        self.serve(self.random.choice((1, -1)))

    def serve(self, end):
        self.x, self.y, self.dx, self.dy = 0.0, 0.0, self.random.uniform(-0.5, 0.5), 0.6 * end

    def update(self, commands, events):
        step = kit.TICK_S * self.setup.pace
        for end, seat in self.seats.items():
            wanted = self.bats[end] + 2 * step * commands[seat].move[0]
            self.bats[end] = min(max(wanted, BAT_REACH - 1), 1 - BAT_REACH)
        if self.phase is not kit.Phase.PLAY:
            return
        before, self.x, self.y = self.y, self.x + self.dx * step, self.y + self.dy * step
        if abs(self.x) > 1 - BALL and self.x * self.dx > 0:
            self.dx = -self.dx
        end = 1 if self.dy > 0 else -1
        off_centre = (self.x - self.bats[end]) / (BAT_REACH + BALL)
        if before * end < BAT_Y - 2 * BALL <= self.y * end and abs(off_centre) <= 1:
            self.dx, self.dy = 1.3 * off_centre, -end * min(abs(self.dy) + 0.12, 2)
            self.score("hit", end, 1, events)
        elif abs(self.y) > 1 - BALL:
            self.score("goal", -end, 5, events)
            self.serve(end)
        self.left = 1 - self.phase_s / self.seconds
        if self.left <= 0:
            self.end()

    def score(self, what, end, points, events):
        self.scores[self.seats[end]] += points
        events.append((what, self.seats[end], self.x, self.y))


class PongView(kit.View):
    def __init__(self):
        self.sparks = draw.Sparks()

    def notice(self, round_, events, stage):
        for _, seat, x, y in (event for event in events if type(event) is tuple):
            self.sparks.burst(stage, *place(court_of(stage), x, y), draw.SEAT_COLOURS[seat])

    def draw(self, round_, stage):
        court, canvas = court_of(stage), stage.canvas
        stage.draw_backdrop()
        canvas.add(draw.card(court, draw.SKY))
        net = draw.Area(court.x, court.y, court.width * 0.9 * max(round_.left, 0), 8)
        canvas.add(draw.box(net, draw.faded(draw.SKY, 0.6), 4))  # It shortens as time runs out.
        for end, seat in round_.seats.items():
            draw_bat(stage, court, seat, round_.bats[end], end, stage.face_of(seat))
            if not stage.demo and not round_.count:
                area = draw.Area(*place(court, -0.8, 0.16 * end), 140, 130)
                stage.write(str(round_.scores[seat]), area, 110, draw.SEAT_TEXT_COLOURS[seat])
        if round_.phase is kit.Phase.PLAY:
            behind = (1 - stage.blend) * kit.TICK_S * round_.setup.pace
            for ago, size in (behind + 0.14, 0.35), (behind + 0.08, 0.6), (behind, 1):  # With a tail.
                draw_ball(stage, court, round_.x - round_.dx * ago, round_.y - round_.dy * ago, size)
        self.sparks.draw(stage)
        draw.draw_count_in(stage, round_, draw.Area(court.x, court.y - 220, 560, 200), "pong.goal")


def court_of(stage):
    """In attract mode it fits between the title and the invitation."""
    return stage.canvas.safe.square().scaled(0.56 if stage.demo else 0.96).moved(y=-20)


def place(court, x, y):
    return court.x + x * court.width / 2, court.y + y * court.height / 2


def draw_bat(stage, court, seat, x, end, face=None):
    size = court.width
    bat = draw.Area(*place(court, x, BAT_Y * end), size * BAT_REACH, size * BALL)
    stage.canvas.add(draw.box(bat, draw.SEAT_COLOURS[seat], bat.height / 2, shade=0.3))
    draw.draw_chompers(stage, [draw.Chomper(seat, *place(court, x, 0.88 * end), size * 0.048, face=face)])


def draw_ball(stage, court, x, y, size=1):
    at, radius = place(court, x, y), size * court.width * BALL / 2
    stage.canvas.add(draw.glow(*at, radius * 4, draw.GOLD), draw.oval(*at, radius, draw.CREAM))


class Pong(kit.Game):
    name, settings_type = "pong", PongSettings
    players, signals = kit.Players(fewest=2, most=2), kit.Signal.TURN

    def new_round(self, settings, setup):
        return PongRound(settings, setup)

    def bot(self, round_, seat, strength, seed):
        end, aim = 1 if round_.seats[1] == seat else -1, Random(seed + seat).choice((-0.1, 0.1))
        top = {"easy": 0.25, "normal": 0.4, "hard": 0.6}[strength]
        return lambda: kit.Command((min(max(8 * (round_.x + aim - round_.bats[end]), -top), top), 0.0))

    def pilot(self, round_, seat, kind):
        return lambda controls: kit.Command(controls.stick)

    def lessons(self, kind):
        return [kit.Lesson("pong.left", kit.Direction.LEFT), kit.Lesson("pong.right", kit.Direction.RIGHT)]

    def cue(self, round_, event):
        return kit.Cue(f"pong.{event[0]}", event[2]) if type(event) is tuple else super().cue(round_, event)

    def view(self, settings, stage):
        return PongView()

    def draw_emblem(self, stage, area):
        stage.canvas.add(draw.card(area, draw.SKY))
        for seat, end in enumerate((1, -1)):
            draw_bat(stage, area.scaled(0.95), seat, 0.5 * stage.wave(0.25, 0.04 * end), end)
        draw_ball(stage, area, 0.5 * stage.wave(0.25), 0.55 * stage.wave(0.6), 2)


GAME = Pong()
