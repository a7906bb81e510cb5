// Wires the fingers, the drawing and the connection together.

import { Connection } from "./connection.js";
import { showTouch, showView } from "./display.js";
import { Fingers } from "./fingers.js";
import { offerFullscreen } from "./fullscreen.js";
import { arrange } from "./layout.js";

const PRESS_BUZZ_MS = 50;
const YOUR_TURN_BUZZ_MS = [120, 80, 120];

const main = document.querySelector("main");
const surface = document.getElementById("pad");
const modes = document.body.classList;
let wasHeld = [];
let lastState = null;

const connection = new Connection(onView);
const fingers = new Fingers(surface, onTouch);

function buzz(pattern) {
  // iPhones cannot, and Chrome complains until the page has been tapped.
  if (navigator.userActivation?.hasBeenActive ?? true) navigator.vibrate?.(pattern);
}

function onTouch(touch) {
  const pressed = touch.held.filter((button) => !wasHeld.includes(button));
  const changed = pressed.length > 0 || touch.held.length !== wasHeld.length;
  wasHeld = touch.held;
  connection.setInput({ ...touch, held: touch.held.filter((button) => button !== "select") });
  showTouch(touch);
  if (changed) buzz(PRESS_BUZZ_MS);
  if (pressed.includes("start")) connection.askToPlay();
  if (pressed.includes("select") && modes.contains("analog")) {
    modes.toggle("stick");
    fingers.release();
  }
}

function onView(view) {
  if (view.language && view.language !== document.documentElement.lang) location.reload();
  if (view.state === "playing" && lastState !== "playing") {
    // The press of Start that asked for this seat must not also skip the lobby.
    if (wasHeld.includes("start")) fingers.release();
    if (lastState === "queued") buzz(YOUR_TURN_BUZZ_MS);
  }
  lastState = view.state;
  showView(view);
  const analog = Boolean(view.analog);
  const steersOnly = Boolean(view.steers_only);
  if (analog !== modes.contains("analog") || steersOnly !== modes.contains("steers-only")) {
    modes.toggle("analog", analog);
    modes.toggle("steers-only", steersOnly);
    modes.toggle("stick", analog);
    fingers.release();
    fit();
  }
}

function fit() {
  arrange(main.clientWidth, main.clientHeight, modes.contains("analog"), modes.contains("steers-only"));
  main.classList.add("arranged");
}

fit();
new ResizeObserver(fit).observe(main);
offerFullscreen(surface, fingers);
// A locked phone may hear no more news, and must not wake to a place that has gone stale.
document.addEventListener("visibilitychange", () => document.hidden && showView(connection.view));
showView(connection.view);
connection.open();
