// Words and elements. Text is only ever added as text nodes, so markup in a title or a name stays text.

let words = JSON.parse(document.body.dataset.words);

export function useWords(newer) {
  words = newer;
}

export function say(key, blanks = {}) {
  return words[key].replace(/\{(\w+)\}/g, (_, name) => blanks[name]);
}

// `make("p.hint", { hidden: true }, "text", child)`
export function make(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  element.append(...children.filter(Boolean));
  return element;
}

// An operator's own language may have a code that the browser rejects.
export function locale() {
  try {
    return Intl.getCanonicalLocales(document.documentElement.lang.replaceAll("_", "-"))[0];
  } catch {
    return "en";
  }
}

let toastTimer;

export function toast(text, { cause = "", bad = false, stay = false } = {}) {
  const box = document.getElementById("toast");
  box.replaceChildren(make("span", {}, text), make("small", { dir: "auto" }, cause));
  box.classList.toggle("bad", bad);
  box.hidden = false;
  box.onclick = () => (box.hidden = true);
  clearTimeout(toastTimer);
  if (!stay) toastTimer = setTimeout(box.onclick, bad || cause ? 12000 : 2500);
}
