// The board under the hand: pan, pinch and zoom, tapping things, and dragging tokens.

import { act } from "./controls.js";
import { refocus } from "./live.js";

const SLOP = 6; // Pixels that a tap may wander before it is a drag.
const MARGIN = { x: 24, top: 72, bottom: 96 };
const CLOSEST_FIT = 1.25;
const SMALLEST_FIT = 0.72; // Any smaller, and a finger cannot pick out a token.

const stage = document.querySelector(".stage");
const pointers = new Map();
let camera = null; // The point at the middle of the board, and pixels to the unit.
let steered = false;
let shownMap = null;
let gesture = null;

const chart = () => document.getElementById("chart");
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function look() {
  const { width, height } = stage.getBoundingClientRect();
  if (!chart() || !width) return;
  const map = chart().parentElement.dataset.map;
  if (map !== shownMap) steered = false;
  shownMap = map;
  if (!steered) camera = fitted(width, height);
  const [across, down] = [width / camera.scale, height / camera.scale];
  chart().setAttribute("viewBox", [camera.x - across / 2, camera.y - down / 2, across, down].join(" "));
  chart().dataset.localFramed = "";
}

function fitted(width, height, { whole = false } = {}) {
  const box = document.getElementById("extent").getBBox();
  const room = { x: width - 2 * MARGIN.x, y: height - MARGIN.top - MARGIN.bottom };
  let scale = clamp(Math.min(room.x / box.width, room.y / box.height), 0.02, CLOSEST_FIT);
  let [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const own = chart().querySelector(".token.selected");
  if (own && !whole && scale < SMALLEST_FIT && !stage.querySelector("[data-selected] [data-focus]")) {
    scale = SMALLEST_FIT;
    const { e, f } = own.transform.baseVal.getItem(0).matrix;
    const slack = (size, space) => Math.max(0, size - space / scale) / 2;
    x = clamp(e, x - slack(box.width, room.x), x + slack(box.width, room.x));
    y = clamp(f, y - slack(box.height, room.y), y + slack(box.height, room.y));
  }
  return { x, y: y + (MARGIN.bottom - MARGIN.top) / 2 / scale, scale };
}

function steer(change) {
  camera = { ...camera, ...change };
  steered = true;
  look();
}

/** Zooms by a factor, keeping the point under `at` where it is. */
function zoom(factor, at) {
  const { left, top, width, height } = stage.getBoundingClientRect();
  const [dx, dy] = at ? [at.x - left - width / 2, at.y - top - height / 2] : [0, 0];
  const scale = clamp(camera.scale * factor, 0.02, 5);
  const shift = 1 / camera.scale - 1 / scale;
  steer({ x: camera.x + dx * shift, y: camera.y + dy * shift, scale });
}

function move(token, zone) {
  const command = { type: "move_token", token: token.dataset.token, to: zone.dataset.zone };
  return act(command, { careful: "npc" in token.dataset });
}

function tap(target) {
  const [token, door, zone] = ["token", "door", "zone"].map((kind) => target.closest(`[data-${kind}]`));
  const bar = document.getElementById("actions").dataset;
  const selected = chart().querySelector(".token.selected");
  if (token) refocus({ token: token === selected ? "" : token.dataset.token, pick: "" });
  else if (door) refocus({ pick: door.dataset.door });
  else if (zone && selected && zone.dataset.zone !== bar.zone) move(selected, zone);
  else if (zone) refocus({ pick: zone.dataset.zone });
  else if (!target.closest(".token")) refocus({ pick: "", token: "" });
}

function drag({ clientX, clientY }) {
  gesture.ghost ??= chart().appendChild(gesture.token.cloneNode(true));
  gesture.ghost.removeAttribute("id");
  gesture.ghost.classList.add("ghost");
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(chart().getScreenCTM().inverse());
  gesture.ghost.setAttribute("transform", `translate(${x} ${y})`);
}

stage.addEventListener("pointerdown", (event) => {
  if (!event.target.closest("#chart") || event.button) return;
  const at = { x: event.clientX, y: event.clientY };
  pointers.set(event.pointerId, at);
  chart().setPointerCapture(event.pointerId);
  gesture?.ghost?.remove();
  const token = event.target.closest("[data-token]");
  gesture = pointers.size > 1 ? { moved: true } : { target: event.target, token, start: at };
});

stage.addEventListener("pointermove", (event) => {
  const from = pointers.get(event.pointerId);
  if (!from) return;
  const to = { x: event.clientX, y: event.clientY };
  const gap = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
  gesture.moved ||= gap(to, gesture.start) > SLOP;
  if (!gesture.moved) return;
  pointers.set(event.pointerId, to);
  if (gesture.token) return drag(event);
  const other = [...pointers.values()].find((point) => point !== to);
  if (other) return zoom(gap(to, other) / (gap(from, other) || 1), other);
  steer({ x: camera.x - (to.x - from.x) / camera.scale, y: camera.y - (to.y - from.y) / camera.scale });
});

function lift(event) {
  if (!pointers.delete(event.pointerId)) return;
  gesture.ghost?.remove();
  if (event.type === "pointercancel") return;
  if (!gesture.moved) return tap(gesture.target);
  const under = document.elementsFromPoint(event.clientX, event.clientY);
  const zone = under.find((element) => element.matches(".floor"))?.parentElement;
  if (gesture.token && zone) move(gesture.token, zone);
}

stage.addEventListener("pointerup", lift);
stage.addEventListener("pointercancel", lift);

stage.addEventListener(
  "wheel",
  (event) => {
    if (!event.target.closest("#chart")) return;
    event.preventDefault();
    zoom(Math.exp(-clamp(event.deltaY, -50, 50) / 250), { x: event.clientX, y: event.clientY });
  },
  { passive: false },
);

stage.addEventListener("click", ({ target }) => {
  const way = target.closest("[data-zoom]")?.dataset.zoom;
  if (way === "fit") steer(fitted(stage.clientWidth, stage.clientHeight, { whole: true }));
  else if (way) zoom(way === "in" ? 1.4 : 1 / 1.4);
});

document.addEventListener("table:pushed", look);
new ResizeObserver(look).observe(stage);
