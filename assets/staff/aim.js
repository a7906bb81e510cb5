// The camera's field with no picture in it: a box for each face, and the zone, which can be dragged.

import { make, say } from "./elements.js";
import { request } from "./requests.js";

const LOOK_EVERY_MS = 300;
const SMALLEST_ZONE = 0.1;
const CORNERS = [["left", "top"], ["right", "top"], ["left", "bottom"], ["right", "bottom"]];

const percent = (share) => `${share * 100}%`;
const within = (value, low, high) => Math.min(Math.max(value, low), high);

export function fieldOfView(change) {
  const box = make("div.zone"), faces = make("div.faces"), view = make("div.field-of-view", {}, box, faces);
  let zone, heldUntil = 0;

  function place(edges) {
    const { left, top, right, bottom } = (zone = edges);
    box.style.inset = [top, 1 - right, 1 - bottom, left].map(percent).join(" ");
  }

  function drag(handle, moved) {
    handle.onpointerdown = (down) => {
      if (!zone) return;
      down.stopPropagation();
      handle.setPointerCapture(down.pointerId);
      const start = zone, { width, height } = view.getBoundingClientRect();
      heldUntil = Infinity;
      handle.onpointermove = (now) =>
        place({ ...start, ...moved(start, (now.clientX - down.clientX) / width, (now.clientY - down.clientY) / height) });
      handle.onlostpointercapture = async () => {
        handle.onpointermove = handle.onlostpointercapture = null;
        const edges = Object.entries(zone).map(([edge, at]) => [`faces.zone_${edge}`, Math.round(at * 100) / 100]);
        if (zone !== start) await change(Object.fromEntries(edges));
        // The cabinet takes a moment to read the new zone, and until then reports the old one.
        heldUntil = performance.now() + 2000;
      };
    };
  }

  drag(box, ({ left, top, right, bottom }, across, down) => {
    const x = within(across, -left, 1 - right), y = within(down, -top, 1 - bottom);
    return { left: left + x, right: right + x, top: top + y, bottom: bottom + y };
  });
  for (const [side, end] of CORNERS) {
    const handle = make("i");
    Object.assign(handle.style, { left: percent(side === "right"), top: percent(end === "bottom") });
    drag(handle, (start, across, down) => ({ [side]: edge(start, side, across), [end]: edge(start, end, down) }));
    box.append(handle);
  }

  async function look() {
    const seen = view.closest("[open]") && (await request("/api/aim").catch(() => null));
    if (seen) {
      view.style.aspectRatio = seen.aspect;
      if (performance.now() > heldUntil) place(seen.zone);
      faces.replaceChildren(...(seen.camera === "ok" ? seen.faces.map(face) : [say(`camera.${seen.camera}`)]));
    }
    if (view.isConnected) setTimeout(look, LOOK_EVERY_MS);
  }
  view.style.aspectRatio = 16 / 9;
  setTimeout(look);
  return view;
}

function edge(zone, name, by) {
  const opposite = zone[{ left: "right", right: "left", top: "bottom", bottom: "top" }[name]];
  const [low, high] = zone[name] < opposite ? [0, opposite - SMALLEST_ZONE] : [opposite + SMALLEST_ZONE, 1];
  return within(within(zone[name] + by, low, high), 0, 1);
}

function face({ x, y, size, light, may_play, reason }) {
  const lines = [say("light", { percent: Math.round(light * 100) }), say(`camera.${reason ?? (may_play ? "can_play" : "not_ready")}`)];
  const label = make("span", { dir: "auto" }, lines.join("\n"));
  // Slides inwards as the face nears an edge, so that it is never cut off.
  Object.assign(label.style, { left: percent(x), translate: `${percent(-x)} 4px` });
  const box = make(may_play ? "div.face.may-play" : "div.face", {}, label);
  Object.assign(box.style, { left: percent(x), top: percent(y), height: percent(size) });
  box.style.background = `rgb(255 246 224 / ${light * 0.6})`;
  return box;
}
