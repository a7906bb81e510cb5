// A control for each kind of setting, from what its declaration says.

import { locale, make, say } from "./elements.js";

const DAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

export function field(setting, change) {
  const set = (value) => change({ [setting.key]: value });
  if (typeof setting.value === "boolean") return toggle(setting, set);
  if (setting.choices.length) return (Array.isArray(setting.value) ? chips : list)(setting, set);
  if (setting.low !== null) return slider(setting, set);
  return text(setting, set);
}

function toggle({ key, label, value, only_off }, set) {
  const box = make("input", { type: "checkbox", name: key, checked: value, disabled: only_off && !value });
  box.onchange = () => {
    if (only_off && !confirm(say("privacy_hint"))) box.checked = true;
    else set(box.checked);
    box.disabled = only_off && !box.checked;
  };
  return make("label.row", {}, make("span", {}, label), box);
}

function chips({ key, label, value, choices }, set) {
  // The order matters: the lobby starts on the first game.
  let chosen = value;
  const chip = ([choice, name]) => {
    const box = make("input", { type: "checkbox", name: key, value: choice, checked: value.includes(choice) });
    box.onchange = () => set((chosen = box.checked ? [...chosen, choice] : chosen.filter((it) => it !== choice)));
    return make("label.chip", {}, box, name ?? plainName(choice));
  };
  return make("div.field", { role: "group", ariaLabel: label }, label, make("div.chips", {}, ...choices.map(chip)));
}

function list({ key, label, value, choices }, set) {
  const options = choices.map(([choice, name]) => new Option(name ?? plainName(choice), choice, false, choice === value));
  const select = make("select", { name: key, onchange: () => set(choices[select.selectedIndex][0]) }, ...options);
  return make("label.field", {}, label, select);
}

function slider({ key, label, value, low, high, whole, unit }, set) {
  const step = whole ? 1 : high - low > 1 ? 0.1 : 0.01;
  const range = Object.assign(make("input", { type: "range", name: key, min: low, max: high, step }), { value });
  const shown = make("output");
  const format = new Intl.NumberFormat(locale(), unit === "%" ? { style: "unit", unit: "percent" } : {});
  range.oninput = () => (shown.value = format.format(range.valueAsNumber));
  range.onchange = () => set(range.valueAsNumber);
  range.oninput();
  return make("label.field", {}, make("span.row", {}, make("span", {}, label), shown), range);
}

function text({ key, label, value, unit }, set) {
  const input = Array.isArray(value)
    ? make("textarea", { value: value.join("\n"), rows: 2 })
    : make("input", { type: unit === "hours:minutes" ? "time" : "text", value });
  async function onchange() {
    const typed = input.value, refused = !(await set(typed));
    // A refusal draws the field afresh, but what was typed is kept for mending.
    for (const shown of document.getElementsByName(key)) {
      shown.ariaInvalid = String(refused);
      if (refused) shown.value = typed;
    }
  }
  Object.assign(input, { name: key, dir: "auto", onchange });
  return make("label.field", {}, label, input);
}

function plainName(choice) {
  if (!DAYS.includes(choice)) return choice;
  // 1 January 2024 was a Monday.
  return new Date(2024, 0, 1 + DAYS.indexOf(choice)).toLocaleDateString(locale(), { weekday: "short" });
}
