// What each panel holds. `cabinet` is the overview, and `act` does something and says how it went.

import { fieldOfView } from "./aim.js";
import { locale, make, say, toast } from "./elements.js";
import { field } from "./fields.js";
import { request } from "./requests.js";

const button = (key, onclick, look = "") => make(`button${look}`, { type: "button", onclick }, say(key));
const hint = (key) => make("p.hint", {}, say(key));
const changer = (act) => (values) => act("change_settings", { values });
const form = (name) => (cabinet, act) => cabinet.forms[name].map((it) => field(it, changer(act)));

function nameForm(key, maxLength, action, act) {
  const input = make("input", { type: "text", required: true, dir: "auto", maxLength, name: action });
  input.placeholder = input.ariaLabel = say("name");
  const onsubmit = (event) => (event.preventDefault(), act(action, { name: input.value }));
  return make("form.stack", { onsubmit }, input, make("button", {}, say(key)));
}

const lastAnswers = {};
let lastCheck;

// For what takes a request of its own, so that a slow or failing one holds up no other panel.
// The last answer stands in meanwhile, or the page would jump.
function loaded(view, draw, asked = request(`/api/${view}`)) {
  const box = make("div.stack", { ariaBusy: "true", inert: true }, ...(view in lastAnswers ? draw(lastAnswers[view]) : [hint("working")]));
  asked
    .then((answer) => draw((lastAnswers[view] = answer)))
    .catch((error) => [say("failed"), make("small", { dir: "auto" }, error.cause)])
    .then((contents) => Object.assign(box, { ariaBusy: "false", inert: false }).replaceChildren(...contents));
  return box;
}

export function checkHealthAgain() {
  lastCheck = null;
}

function health() {
  const finding = ({ trouble, verdict, detail }) =>
    make(
      `div.finding.${verdict}`,
      {},
      make("b", {}, say(`trouble.${trouble}`)),
      say(`cure.${trouble}`),
      make("small", { lang: "en", dir: "ltr" }, detail),
    );
  const draw = ({ findings }) => [
    ...(findings.length ? [] : [make("p.well", {}, `✓ ${say("well")}`)]),
    ...findings.map(finding),
  ];
  const again = button("check_again", () => (checkHealthAgain(), again.parentNode.replaceChildren(...health())), ".quiet");
  return [loaded("health", draw, (lastCheck ??= request("/api/health"))), again];
}

function presets(cabinet, act) {
  const chip = ({ name, label, on }) =>
    make("button.chip", { dir: "auto", ariaPressed: String(on), onclick: () => act("apply_preset", { name }) }, label);
  return [make("div.chips", {}, ...cabinet.presets.map(chip)), nameForm("save_preset", 40, "save_preset", act)];
}

function files(cabinet, act) {
  return cabinet.slots.map(({ name, label, accept, largest, in_use }) => {
    const input = make("input", { type: "file", name, accept, ariaLabel: label });
    input.onchange = () => {
      const [file] = input.files;
      if (file?.size > largest) toast(say("too_large"), { cause: `${file.name} > ${largest / 2 ** 20} MB`, bad: true });
      else if (file) act(`upload/${name}?name=${encodeURIComponent(file.name)}`, file);
      input.value = "";
    };
    const remove = in_use && button("remove", () => act("remove_file", { slot: name }), ".quiet");
    const buttons = make("div.chips", {}, make("label.button", {}, say("upload"), input), remove);
    return make(in_use ? "div.field" : "div.row", {}, make("span", {}, label), buttons);
  });
}

function event(cabinet, act) {
  const draw = ({ name, longest_name }) =>
    name === null
      ? [hint("event_hint"), nameForm("start_event", longest_name, "start_event", act)]
      : [make("p.well", {}, make("bdi", {}, name)), button("end_event", () => act("end_event", {}))];
  return [loaded("event", draw)];
}

function scores(cabinet, act) {
  const row = ({ id, name, score, day }) => {
    const remove = () => confirm(`${say("remove")}: ${name}, ${score}`) && act("remove_score", { score_id: id });
    const who = make("span", {}, name, make("small", {}, day));
    return make("div.row", {}, who, make("output", {}, score), button("remove", remove, ".quiet"));
  };
  const board = ({ title, scores }) => make("div.board", {}, make("h3", {}, title), ...scores.map(row));
  return [loaded("scores", ({ boards }) => (boards.length ? boards.map(board) : [hint("no_scores")]))];
}

function report(cabinet, act) {
  const [since, until] = ["since", "until"].map((name) => make("input", { type: "date", name }));
  async function save(action, body, download) {
    const answer = await act(action, body);
    if (answer) make("a", { download, href: URL.createObjectURL(new Blob([answer.html], { type: "text/html" })) }).click();
  }
  return [
    make("div.pair", {}, ...[since, until].map((it) => make("label.field", {}, say(it.name), it))),
    button("save_report", () => save("report", { since: since.value || null, until: until.value || null }, "report.html")),
    button("save_card", () => save("card", {}, "staff-card.html"), ".quiet"),
  ];
}

function clock(cabinet, act) {
  const style = { dateStyle: "medium", timeStyle: "short" }, zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const row = (key, moment, place) =>
    make("div.field", {}, make("h3", {}, say(key)), make("span", {}, moment.toLocaleString(locale(), style), " · ", make("bdi", {}, place)));
  return [
    row("cabinet_time", new Date(cabinet.clock.local), cabinet.clock.zone),
    row("phone_time", new Date(), zone),
    button("set_clock", () => act("set_clock", { moment: new Date(), zone })),
  ];
}

export const PANELS = {
  health,
  sound: form("sound"),
  presets,
  games: form("games"),
  look: form("look"),
  files,
  event,
  scores,
  report,
  aim: (cabinet, act) => [fieldOfView(changer(act)), hint("aim_hint"), ...form("aim")(cabinet, act)],
  privacy: (cabinet, act) => [hint("privacy_hint"), ...form("privacy")(cabinet, act)],
  hours: form("hours"),
  clock,
  restart: (cabinet, act) => [hint("restart_hint"), button("panel.restart", () => confirm(say("restart_hint")) && act("restart", {}))],
};
