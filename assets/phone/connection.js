// The WebSocket to the cabinet: resuming, heartbeats, and sending only what has changed.

const PLAYING_BEAT_MS = 50; // also keeps the phone's Wi-Fi from dozing
const WAITING_BEAT_MS = 1000;
const ANALOG_EVERY_MS = 25;
const DEAD_AFTER_MS = 3500;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
const LONGEST_DRAG = 2000;
const STATE_AFTER_CLOSE = { 4000: "ended", 4001: "replaced", 4002: "full" };
const TOKEN = "facecade-token";

// A browser that blocks cookies throws here. The pad then works, but a reload is a new player.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export class Connection {
  view = { state: "connecting" };
  #onView;
  #socket = null;
  #token = stored((storage) => storage.getItem(TOKEN));
  #timers = {};
  #retryMs = FIRST_RETRY_MS;
  #input = { held: [], stick: [0, 0], drag: [0, 0] };
  #sent = this.#input;
  #sentAt = 0;

  constructor(onView) {
    this.#onView = onView;
    document.addEventListener("visibilitychange", () => {
      if (document.hidden || this.view.state === "ended") return;
      if (this.#socket) this.#send({ type: "beat" });
      else this.open();
    });
  }

  open() {
    this.#drop();
    const room = location.pathname.split("/")[1];
    const socket = (this.#socket = new WebSocket(`ws://${location.host}/${room}/ws`));
    socket.onopen = () => this.#send({ type: "hello", token: this.#token });
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = ({ code, reason }) => this.#lose(STATE_AFTER_CLOSE[code] ?? "lost", reason);
    this.#expectNews();
  }

  askToPlay() {
    if (this.view.state === "resting") this.#send({ type: "ask" });
    else if (this.view.state === "replaced") this.open();
  }

  setInput({ held, stick, drag }) {
    const playing = this.view.state === "playing";
    this.#input = { held, stick, drag: playing ? drag.map((part, axis) => part + this.#input.drag[axis]) : [0, 0] };
    if (!playing) return;
    // Presses and releases go at once. A moving thumb is sampled, as some screens report 240 times a second.
    const centred = (input) => input.stick.every((part) => part === 0);
    const urgent = `${held}` !== `${this.#sent.held}` || centred(this.#input) !== centred(this.#sent);
    if (!urgent && `${stick}` === `${this.#sent.stick}` && !this.#input.drag.some(Boolean)) return;
    const waitMs = urgent ? 0 : this.#sentAt + ANALOG_EVERY_MS - performance.now();
    if (waitMs > 0) this.#after("input", waitMs, () => this.#sendInput());
    else this.#sendInput();
  }

  #sendInput() {
    clearTimeout(this.#timers.input);
    const drag = this.#input.drag.map((part) => Math.max(-LONGEST_DRAG, Math.min(LONGEST_DRAG, +part.toFixed(1))));
    this.#send({ type: "input", ...this.#input, drag });
    this.#sent = this.#input = { ...this.#input, drag: [0, 0] };
    this.#sentAt = performance.now();
  }

  #hear(view) {
    const seated = view.state === "playing" && this.view.state !== "playing";
    if (view.token !== this.#token) stored((storage) => storage.setItem(TOKEN, view.token));
    this.#token = view.token;
    this.#retryMs = FIRST_RETRY_MS;
    this.#expectNews();
    this.view = view;
    this.#onView(view);
    if (seated) this.#sendInput();
  }

  #send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    const beatMs = this.view.state === "playing" ? PLAYING_BEAT_MS : WAITING_BEAT_MS;
    // A hidden page falls silent, so that a phone in a pocket is not given a seat.
    const beat = () => (document.hidden ? this.#after("beat", beatMs, beat) : this.#send({ type: "beat" }));
    this.#after("beat", beatMs, beat);
  }

  #expectNews() {
    this.#after("dead", DEAD_AFTER_MS, () => this.#lose("lost"));
  }

  #lose(state, reason) {
    this.#drop();
    this.view = { ...this.view, state, reason };
    this.#onView(this.view);
    if (state === "ended" || state === "replaced") return;
    this.#after("retry", this.#retryMs, () => document.hidden || this.open());
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }

  #drop() {
    Object.values(this.#timers).forEach((timer) => clearTimeout(timer));
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #after(name, ms, action) {
    clearTimeout(this.#timers[name]);
    this.#timers[name] = setTimeout(action, ms);
  }
}
