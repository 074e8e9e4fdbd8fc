// Which part of the board is in the window.

import { floorOf, uncovered } from "./covers.js";
import { pointOf } from "./pieces.js";

const MARGIN = { side: 24, top: 72, bottom: 96, tools: 14 };
const CLEARANCE = 24; // Pixels kept free around what is revealed.
const [FARTHEST, NEAREST] = [0.004, 5]; // Pixels to the unit.
const CLOSEST_FIT = 1.25;
const SMALLEST_FIT = 0.72; // Any smaller, and a finger cannot pick out a token.

export const stage = document.querySelector(".stage");
export const chart = () => document.getElementById("chart");

let camera = null; // The point at the middle of the board, and pixels to the unit.
let steered = false;
let shownMap = null;
let slid = null; // The pixels that a drag has moved the chart since it was last drawn.

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const gap = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** A place on the screen, in the chart's own units. */
export function pointAt({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(chart().getScreenCTM().inverse());
  return { x, y };
}

export const unitsPerPixel = () => 1 / camera.scale;

/** A board may say how many of its units make a metre. */
export const unitsPerMetre = () => Number(chart().parentElement.dataset.scale ?? 1);

export const inMetres = ({ x, y }) => [x / unitsPerMetre(), y / unitsPerMetre()];

export function pan(across, down) {
  steer({ x: camera.x - across / camera.scale, y: camera.y - down / camera.scale });
}

/** Pans by moving the chart as one picture, which costs the same whatever is on it. Then call `settle`. */
export function slide(across, down) {
  camera = { ...camera, x: camera.x - across / camera.scale, y: camera.y - down / camera.scale };
  steered = true;
  slid = { x: (slid?.x ?? 0) + across, y: (slid?.y ?? 0) + down };
  chart().style.transform = `translate(${slid.x}px, ${slid.y}px)`;
}

export const settle = () => slid && look();

/** Zooms by a factor, keeping the point of the screen under `at` where it is. */
export function zoom(factor, at) {
  settle();
  const { left, top, width, height } = chart().getBoundingClientRect();
  const [dx, dy] = at ? [at.x - left - width / 2, at.y - top - height / 2] : [0, 0];
  const scale = clamp(camera.scale * factor, FARTHEST, NEAREST);
  const shift = 1 / camera.scale - 1 / scale;
  steer({ x: camera.x + dx * shift, y: camera.y + dy * shift, scale });
}

/** Stops the view from following the map's extent, as when someone is drawing on it. */
export const hold = () => steer({});

/** Shows the whole map, and with `follow`, goes on doing so as it changes. */
export function fit({ follow = false } = {}) {
  steer(fitted(chart().clientWidth, chart().clientHeight, { whole: true }));
  steered = !follow;
}

/** Pans just far enough that a shape is neither off the screen nor under the controls. */
export function reveal(shape) {
  const [box, frame, margin] = [shape.getBoundingClientRect(), chart().getBoundingClientRect(), margins()];
  const floor = floorOf(frame, frame.left, frame.right) - CLEARANCE;
  const least = (...shifts) => clamp(0, Math.min(...shifts), Math.max(...shifts));
  const across = least(frame.left + margin.left - box.left, frame.right - margin.right - box.right);
  const down = least(frame.top + margin.top - box.top, floor - box.bottom);
  if (across || down) pan(across, down);
}

/** The pixels at each edge that belong to the controls. The tools are a column, unless a phone has folded them. */
function margins() {
  const controls = [".zoom", ".board-top > .row"].map((selector) => stage.querySelector(selector));
  const [frame, tools, row] = [chart(), ...controls].map((each) => each.getBoundingClientRect());
  const top = Math.max(MARGIN.top, row.bottom - frame.top + MARGIN.tools);
  const usual = { left: MARGIN.side, right: MARGIN.side, top, bottom: MARGIN.bottom };
  return tools.height > 2 * tools.width ? { ...usual, right: frame.right - tools.left + MARGIN.tools } : usual;
}

export function steer(change) {
  camera = { ...camera, ...change };
  steered = true;
  look();
}

export function look() {
  slid = null;
  chart()?.style.removeProperty("transform");
  const { width, height } = chart()?.getBoundingClientRect() ?? {};
  if (!width) return;
  const map = chart().parentElement.dataset.map;
  if (map !== shownMap) steered = false;
  shownMap = map;
  if (!steered) camera = fitted(width, height);
  camera = uncovered(camera, chart(), steered);
  const [across, down] = [width / camera.scale, height / camera.scale];
  chart().setAttribute("viewBox", [camera.x - across / 2, camera.y - down / 2, across, down].join(" "));
  chart().dataset.localFramed = "";
  // For whatever should keep its size on the screen, such as a handle.
  stage.style.setProperty("--pixel", unitsPerPixel());
}

/** The whole map, or where that would be too small to play on, the part around one's own token. */
function fitted(width, height, { whole = false } = {}) {
  const box = document.getElementById("extent").getBBox();
  const { left, right, top, bottom } = margins();
  const room = { x: width - left - right, y: height - top - bottom };
  let scale = clamp(Math.min(room.x / box.width, room.y / box.height), FARTHEST, CLOSEST_FIT);
  let [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const own = chart().querySelector("[data-follow]");
  if (own && !whole && scale < SMALLEST_FIT) {
    scale = Number(chart().parentElement.dataset.closeUp ?? SMALLEST_FIT);
    const point = pointOf(own);
    const slack = (size, space) => Math.max(0, size - space / scale) / 2;
    x = clamp(point.x, x - slack(box.width, room.x), x + slack(box.width, room.x));
    y = clamp(point.y, y - slack(box.height, room.y), y + slack(box.height, room.y));
  }
  return { x: x + (right - left) / 2 / scale, y: y + (bottom - top) / 2 / scale, scale };
}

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
  if (way === "fit") fit();
  else if (way) zoom(way === "in" ? 1.4 : 1 / 1.4);
});

document.addEventListener("table:pushed", look);
new ResizeObserver(look).observe(stage);
