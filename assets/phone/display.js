// Shows the player's standing and what their thumbs are doing.

import { BUTTONS } from "./fingers.js";

export const words = JSON.parse(document.body.dataset.words);
const KNOB_THROW = 46;
const ONLINE = ["playing", "queued", "resting"];

const part = (id) => document.getElementById(id);
const flag = (name, on) => document.body.classList.toggle(name, on);

// A screen reader announces every write, also of the same text.
function write(id, text) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

function news({ state, place, asleep, message, reason }) {
  if (state === "playing") return message;
  if (state === "ended") return reason === "away" ? words.away : words.scan_again;
  if (state !== "queued") return words[state];
  if (asleep || document.hidden) return words.asleep;
  return place === 1 ? words.next : words.queued.replaceAll("{place}", place);
}

export function showView(view) {
  const { state, rematch } = view;
  const online = ONLINE.includes(state);
  const seated = "seat" in view && state !== "ended";
  Object.assign(document.body.dataset, { state, seat: seated ? view.seat : "" });
  flag("offline", !online);
  flag("beckoning", ["resting", "replaced"].includes(state) || (state === "playing" && rematch));
  part("connection").setAttribute("aria-label", online ? words.online : words.offline);
  const score = seated ? view.score_text : "";
  write("name", seated ? view.name : "Facecade");
  write("score", score);
  part("score").hidden = !score;
  part("score").setAttribute("aria-label", `${words.score}: ${score}`);
  write("message", news(view));
}

// The chomper follows the thumbs, which also gives those in the queue something to practise on.
export function showTouch({ held, stick, grips }) {
  const on = (id) => held.includes(id) || grips.includes(id);
  for (const id of [...BUTTONS, "stick", "strip"]) part(id).classList.toggle("held", on(id));
  const [x, y] = [stick[0] + on("right") - on("left"), stick[1] + on("down") - on("up")];
  const chomping = on("a") || on("b");
  flag("chomping", chomping);
  part("knob").style.transform = `translate(${stick[0] * KNOB_THROW}px, ${stick[1] * KNOB_THROW}px)`;
  part("pupils").style.transform = `translate(${x * 4}px, ${y * 5}px)`;
  part("head").style.transform =
    `translate(${x * 6}px, ${y * 4}px) rotate(${x * 10}deg) scale(${chomping ? "1.06, .96" : 1})`;
}
