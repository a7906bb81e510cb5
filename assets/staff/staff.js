// Pairs, follows how long access lasts, and keeps the panels up to date.

import { make, say, toast, useWords } from "./elements.js";
import { PANELS, checkHealthAgain } from "./panels.js";
import { Refusal, hasKey, pair, request } from "./requests.js";

const OPEN_AT_FIRST = ["health", "sound"];
const part = (selector) => document.querySelector(selector);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const MOST_MISSES = 2;
let drawn = false, over = false, shownWords, turn = Promise.resolve();

function showDoor(phrase, number = "") {
  part("#door-text").textContent = say(phrase);
  part("#number").textContent = number;
  part("header").hidden = part("main").hidden = part("#toast").hidden = true;
  part("#door").hidden = drawn = false;
}

// With `keep`, the panels stay as they are being worked in, unless the words have changed.
async function draw(keep) {
  const cabinet = await request("/api/overview");
  useWords(cabinet.words);
  if (shownWords !== (shownWords = JSON.stringify(cabinet.words))) keep = false;
  Object.assign(document.documentElement, { lang: cabinet.language, dir: cabinet.direction });
  document.title = `${say("title")}: ${cabinet.title}`;
  part("#title").textContent = cabinet.title;
  part("#close").textContent = say("close");
  for (const [id, contents] of Object.entries(PANELS)) {
    const panel = part(`#${id}`) ?? part("main").appendChild(make("details", { id, open: OPEN_AT_FIRST.includes(id) }));
    const fill = () => panel.lastChild.replaceChildren(...(panel.open ? contents(cabinet, act) : []));
    if (!panel.firstChild) panel.append(make("summary"), make("div"));
    panel.firstChild.textContent = say(`panel.${id}`);
    panel.ontoggle = () => panel.open !== panel.lastChild.hasChildNodes() && fill();
    if (!keep) fill();
  }
  part("header").hidden = part("main").hidden = false;
  part("#door").hidden = drawn = true;
}

// One at a time, so that quick taps reach the cabinet in their order.
const act = (action, body) => (turn = turn.then(() => actNow(action, body)));

async function actNow(action, body) {
  toast(say("working"), { stay: true });
  try {
    const answer = await request(`/api/${action}`, body);
    if (action === "close" || action === "restart") return leave();
    const changesOtherPanels = !["change_settings", "report", "card"].includes(action);
    if (changesOtherPanels) checkHealthAgain();
    await draw(!changesOtherPanels);
    toast(say(answer.phrase ?? "saved"), answer);
    return answer;
  } catch (error) {
    if (!(error instanceof Refusal) && action === "restart") return leave();
    toast(say(error instanceof Refusal ? error.message : "offline"), { cause: error.cause, bad: true });
    // A switch or slider must not show what was refused.
    if (action === "change_settings") await draw().catch(() => {});
  }
}

function leave() {
  over = true;
  part("main").replaceChildren();
  showDoor("no_access");
}

async function followAccess() {
  let misses = 0;
  while (hasKey() && !over) {
    try {
      const { phase, number, seconds_left } = await request("/access");
      misses = 0;
      if (over) break;
      if (phase === "confirming") showDoor("confirm", number);
      else if (!drawn) await draw(true);
      part("#time-left").textContent = say("time_left", { minutes: Math.ceil(seconds_left / 60) });
    } catch (error) {
      if (error.status === 403 || error.status === 429) break;
      // The port closes with the access, but so it seems when the Wi-Fi drops, so it keeps asking.
      if (error instanceof Refusal) toast(say("failed"), { cause: error.cause, bad: true });
      else if (++misses >= MOST_MISSES) showDoor("no_access");
    }
    await pause(drawn ? 2000 : 700);
  }
  leave();
}

part("#close").onclick = () => act("close", {});
addEventListener("hashchange", () => location.reload());
const secret = location.hash.slice(1);
history.replaceState(null, "", "/");
if (secret) await pair(secret).catch(() => {});
await followAccess();
