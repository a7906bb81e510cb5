// Works out what is held from where all the fingers are, so that thumbs can slide and work together.

export const BUTTONS = ["up", "down", "left", "right", "a", "b", "start", "select"];
const STICK_THROW = 0.6; // of the stick's hit radius
const STICK_DEAD_ZONE = 0.12;
const TAP_MS = 100;

function hitCircle(id) {
  const box = document.querySelector(`#${id} .hit`).getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, radius: box.width / 2 };
}

const within = (finger, circle) => Math.hypot(finger.x - circle.x, finger.y - circle.y) < circle.radius;

function onStrip({ x, y }) {
  const box = document.getElementById("track").getBoundingClientRect();
  return x > box.left && x < box.right && y > box.top && y < box.bottom;
}

function tilt(finger) {
  const { x, y, radius } = hitCircle("stick");
  const away = [finger.x - x, finger.y - y];
  const distance = Math.hypot(...away);
  const amount = Math.min(1, distance / (radius * STICK_THROW));
  return away.map((part) => (amount < STICK_DEAD_ZONE ? 0 : Math.round((100 * amount * part) / distance) / 100));
}

export class Fingers {
  #fingers = new Map();
  #keys = new Set();
  #onChange;

  // `onChange` gets {held, stick, drag, grips}. `drag` is the movement since the last call.
  constructor(surface, onChange) {
    this.#onChange = onChange;
    surface.addEventListener("pointerdown", (event) => this.#land(event));
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#fingers.delete(event.pointerId) && this.#report());
    for (const type of ["pointercancel", "touchcancel", "blur", "pagehide"]) {
      addEventListener(type, () => this.release(), { capture: type !== "blur" });
    }
    document.addEventListener("visibilitychange", () => this.release());
    // Safari ignores `touch-action` for its magnifier and double-tap zoom.
    for (const type of ["touchstart", "contextmenu"]) {
      surface.addEventListener(type, (event) => event.cancelable && event.preventDefault(), { passive: false });
    }
    BUTTONS.forEach((id) => this.#allowAssistiveTaps(id));
  }

  get down() {
    return this.#fingers.size;
  }

  release() {
    this.#fingers.clear();
    this.#keys.clear();
    this.#report();
  }

  #land(event) {
    const finger = { x: event.clientX, y: event.clientY };
    // A finger that lands on the stick or the strip keeps it, wherever it wanders.
    if (within(finger, hitCircle("stick"))) finger.grip = "stick";
    else if (onStrip(finger)) finger.grip = "strip";
    this.#fingers.set(event.pointerId, finger);
    this.#report();
  }

  #move(event) {
    const finger = this.#fingers.get(event.pointerId);
    if (!finger) return;
    const moved = [event.clientX - finger.x, event.clientY - finger.y];
    Object.assign(finger, { x: event.clientX, y: event.clientY });
    this.#report(finger.grip === "strip" ? moved : undefined);
  }

  #report(drag = [0, 0]) {
    const fingers = [...this.#fingers.values()];
    const free = fingers.filter((finger) => !finger.grip);
    const held = BUTTONS.filter((id) => this.#keys.has(id) || free.some((finger) => within(finger, hitCircle(id))));
    const thumb = fingers.find((finger) => finger.grip === "stick");
    this.#onChange({ held, stick: thumb ? tilt(thumb) : [0, 0], drag, grips: fingers.map(({ grip }) => grip) });
  }

  // Screen readers and switch devices send a click or a key, with no finger behind it.
  #allowAssistiveTaps(id) {
    const tap = () => {
      this.#keys.add(id);
      this.#report();
      setTimeout(() => this.#keys.delete(id) && this.#report(), TAP_MS);
    };
    const button = document.getElementById(id);
    let touchedAt = -Infinity;
    button.addEventListener("pointerup", (event) => (touchedAt = event.timeStamp));
    button.addEventListener("click", (event) => event.timeStamp - touchedAt > TAP_MS && tap());
    button.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && tap());
  }
}
