"""People for the stories."""

from cabinet.lab.gallery.rehearsal import START
from cabinet.play.command import TICKS_PER_S, ZERO
from cabinet.play.controls import AT_REST, Controller, Controls, InputKind
from cabinet.play.rounds import Phase
from cabinet.runtime import reports
from cabinet.visit.tutorial import Tutorial

ANNA, BEN, CARA, DEV, EVE = (Controller(InputKind.FACE, number) for number in range(5))
STICK, SECOND_STICK = (Controller(InputKind.BUTTONS, number) for number in range(2))
PHONE = Controller(InputKind.PHONE, 0)


def inputs(play):
    return [player["input"] for player in reports.players(play.flow)]


def said(play):
    play.draw()
    return " ".join(text for text, _ in play.stage.canvas.written)


def playing(play):
    return play.scene == "round" and play.flow.scene.match.round.phase is Phase.PLAY


def do_as_told(play, late_s=0.5):
    """Call it every tick: each learner does what their card says, once they have read it."""
    scene = play.flow.scene
    if not isinstance(scene, Tutorial):
        play.rest()
        return
    chomping = play.ticks % (0.8 * TICKS_PER_S) < 0.4 * TICKS_PER_S
    for learner in scene.learners.values():
        lesson, controls = learner.lesson, AT_REST
        if lesson and min(learner.praised_s - 0.6, scene.age_s) >= late_s:
            gape = bool(lesson.chomps and chomping)
            stick, orbit = lesson.steer.value if lesson.steer else ZERO, (float(lesson.orbit), 0.0)
            controls = Controls(lesson.steer, stick, gape, lesson.b, orbit=orbit, mouth=float(gape))
        play.controllers[learner.seat.controller] = controls


def start_round(play, *people):
    for who in people:
        play.join(who)
    play.until(lambda: playing(play), lambda: do_as_told(play))


def finish_round(play):
    play.until(lambda: play.scene != "round", play.play_well)
    play.rest()


def press_start(play, who=STICK):
    play.hold(who, START)
    play.wait(0.8)
