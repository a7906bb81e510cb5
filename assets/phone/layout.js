// Puts the parts of the pad in place for any size of screen. All figures are CSS pixels.

const SHELL = 3;
const PLATE = 11;
const INNER = 20;
const BAR = 44;
const GAP = 12;
const LOGO = 64;

// How large each drawing is at scale 1.
const CROSS = 200;
const ROUND = 100;
const MENU = { width: 192, height: 54 };
const AVATAR = 124;

const part = (id) => document.getElementById(id);
const inset = (width, height, by) => ({ x: by, y: by, width: width - 2 * by, height: height - 2 * by });

export function arrange(width, height, analog, steersOnly) {
  const inner = inset(width, height, INNER);
  const below = { ...inner, y: inner.y + BAR + GAP / 2, height: inner.height - BAR - GAP / 2 };
  const wide = width > height;
  document.body.classList.toggle("wide", wide);
  shape("shell", inset(width, height, SHELL));
  shape("plate", inset(width, height, PLATE));
  overlay("bar", { ...inner, x: inner.x + 4, width: inner.width - 4, height: BAR });
  (wide ? sideways : upright)(below, analog && !steersOnly, steersOnly);
}

function upright({ x, y, width, height }, looks, steersOnly) {
  const cross = Math.min(width * 0.57, height * 0.38);
  const round = Math.min(width * 0.255, cross * 0.48);
  const menu = Math.min(width * 0.62, height * 0.38, 260);
  const menuHeight = (menu * MENU.height) / MENU.width;
  const spare = Math.max(GAP, (height - 400) * 0.13);
  const menuY = y + height - menuHeight / 2 - spare / 3;
  const thumbsY = menuY - menuHeight / 2 - spare - cross / 2;
  const stripHeight = Math.max(60, height * 0.15);
  const stripY = thumbsY - cross / 2 - spare * 0.7 - stripHeight;

  place("menu", x + width / 2, menuY, menu / MENU.width);
  steering(x + (steersOnly ? width / 2 : cross / 2 + 2), thumbsY, cross);
  place("a", x + width - round / 2, thumbsY - round * 0.54, round / ROUND);
  place("b", x + width - round * 1.08, thumbsY + round * 0.54, round / ROUND);
  strip({ x: x + 4, y: stripY, width: width - 8, height: stripHeight });
  const top = { x, y, width, height: (looks ? stripY : thumbsY - cross / 2) - spare * 0.6 - y };
  portrait(top, Math.min(68, Math.max(46, top.height * 0.26)));
}

function sideways({ x, y, width, height }, looks, steersOnly) {
  const side = width * 0.33;
  const cross = Math.min(side - GAP, height - GAP);
  const round = Math.min(side / 2.2, height * (looks ? 0.4 : 0.5));
  const middle = { x: x + side + GAP / 2, y, width: width - (steersOnly ? 1 : 2) * side - GAP, height };
  const menu = Math.min(middle.width, 236);
  const menuHeight = (menu * MENU.height) / MENU.width;
  const rightX = x + width - side / 2;
  const roundsY = looks ? y + height - round / 2 - 2 : y + height * 0.6;

  steering(x + side / 2, y + height * 0.5, cross);
  place("b", rightX - round * 0.56, roundsY, round / ROUND);
  place("a", rightX + round * 0.56, roundsY, round / ROUND);
  strip({ x: rightX - side / 2 + 6, y: y + 6, width: side - 12, height: height - round - GAP - 8 });
  place("menu", middle.x + middle.width / 2, y + height - menuHeight / 2 - 4, menu / MENU.width);
  portrait({ ...middle, height: height - menuHeight - GAP }, Math.max(56, height * 0.2));
}

function steering(x, y, size) {
  place("cross", x, y, size / CROSS);
  place("stick", x, y, size / CROSS);
}

function strip(box) {
  shape("track", box);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  place("lens", x, y - 9, Math.min(1.2, box.height / 80));
  place("strip-label", x, y + Math.min(32, box.height * 0.33), 1);
}

// The venue's logo takes a strip from the top of a box. Returns the rest.
function belowLogo(box) {
  const { logo } = document.body.dataset;
  if (!logo) return box;
  const height = Math.min(LOGO, box.height * 0.24);
  if (!part("logo").hasAttribute("href")) part("logo").setAttribute("href", logo);
  shape("logo", { x: box.x + box.width * 0.15, y: box.y, width: box.width * 0.7, height: height - GAP / 2 });
  return { ...box, y: box.y + height, height: box.height - height };
}

function portrait(whole, messageHeight) {
  const box = belowLogo(whole);
  const height = Math.max(0, box.height - messageHeight);
  const size = Math.min(height, box.width * 0.7);
  shape("band", { ...box, height });
  shape("sign", { ...box, y: box.y + height, height: messageHeight });
  place("avatar", box.x + box.width / 2, box.y + height / 2 + size * 0.02, size / AVATAR);
  overlay("message", { ...box, y: box.y + height, height: messageHeight });
}

function place(id, x, y, scale) {
  part(id).setAttribute("transform", `translate(${x} ${y}) scale(${Math.max(0, scale)})`);
}

function shape(id, box) {
  for (const [name, value] of Object.entries(box)) part(id).setAttribute(name, Math.max(0, value));
}

function overlay(id, { x, y, width, height }) {
  Object.assign(part(id).style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
}
