// The first tap goes fullscreen. Whoever leaves it, by our button or the browser's way, is left alone.

import { words } from "./display.js";

export function offerFullscreen(surface, fingers) {
  if (!document.fullscreenEnabled) return;
  const button = document.getElementById("fullscreen");
  let offered = false;

  function enter() {
    offered = true;
    // The browser may say no, and the pad works without.
    document.documentElement.requestFullscreen({ navigationUI: "hide" }).catch(() => {});
  }

  button.hidden = false;
  button.addEventListener("click", () => (document.fullscreenElement ? document.exitFullscreen() : enter()));
  // Not while a thumb is down: the pad would move under it.
  addEventListener("pointerup", ({ target, pointerType }) => {
    if (!offered && pointerType === "touch" && surface.contains(target) && !fingers.down) enter();
  });
  document.addEventListener("fullscreenchange", () => {
    const on = document.body.classList.toggle("fullscreen", Boolean(document.fullscreenElement));
    button.setAttribute("aria-label", on ? words.leave_fullscreen : words.fullscreen);
  });
}
