// What lies over the lower part of the map, and keeping the selected token out from under it.

import { pointOf } from "./pieces.js";

const COVERS = ".board-bottom > *, .caption, .notice, #glimpse, .log";
const ROOM = 34; // Pixels from a token's centre that stay free.
const TOP = 100; // Pixels. Whatever starts this high hangs from above, as captions do on a desktop.

let cleared = "";

/** The top of whatever covers the chart from below, between two places across the screen. */
export function floorOf(frame, left, right) {
  const boxes = [...document.querySelectorAll(COVERS)].map((cover) => cover.getBoundingClientRect());
  const isFromBelow = (box) => box.height && box.top > frame.top + TOP && box.left < right && box.right > left;
  return Math.min(frame.bottom, ...boxes.filter(isFromBelow).map((box) => box.top));
}

/** Where a token is bound on the screen. Its box would give where it is in mid-glide. */
function placeOf(token, camera, frame) {
  const { x, y } = pointOf(token);
  const middle = { x: frame.left + frame.width / 2, y: frame.top + frame.height / 2 };
  return { x: middle.x + (x - camera.x) * camera.scale, y: middle.y + (y - camera.y) * camera.scale };
}

/** The camera, moved just far enough that a token is on the screen and above every card. */
function showing(token, camera, frame) {
  const { x, y } = placeOf(token, camera, frame);
  const across = Math.max(0, x + ROOM - frame.right) + Math.min(0, x - ROOM - frame.left);
  const floor = floorOf(frame, x - across - ROOM, x - across + ROOM);
  const down = Math.max(y + ROOM - floor, Math.min(0, y - frame.top - TOP));
  return { ...camera, x: camera.x + across / camera.scale, y: camera.y + down / camera.scale };
}

/**
 * The camera, with the selected token in sight, and the target too if both fit or none is selected.
 * Someone who has `steered` it is overruled only when a card has just come over their token.
 */
export function uncovered(camera, chart, steered) {
  const target = chart.querySelector("[data-local-aimed][transform]");
  const token = chart.querySelector(".selected")?.closest("[transform]") ?? target;
  if (!token) return camera;
  const frame = chart.getBoundingClientRect();
  const before = cleared;
  cleared = `${token.getAttribute("transform")} ${floorOf(frame, frame.left, frame.right)}`;
  const { x, y } = placeOf(token, camera, frame);
  const isCovered = x > frame.left && x < frame.right && y < frame.bottom && y + ROOM > floorOf(frame, x - ROOM, x + ROOM);
  if (steered) return before !== cleared && isCovered ? showing(token, camera, frame) : camera;
  if (target) return showing(token, showing(target, camera, frame), frame);
  return isCovered ? showing(token, camera, frame) : camera;
}
