// What lies over the lower part of the map, and keeping the selected token out from under it.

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

/**
 * The camera, moved just far enough that the selected token is above every card.
 * Someone who has `steered` it is overruled only when the token or a card has just moved.
 */
export function uncovered(camera, chart, steered) {
  const token = chart.querySelector(".selected")?.closest("[transform]");
  if (!token) return camera;
  const frame = chart.getBoundingClientRect();
  const { e, f } = token.transform.baseVal.getItem(0).matrix;
  const x = frame.left + frame.width / 2 + (e - camera.x) * camera.scale;
  const y = frame.top + frame.height / 2 + (f - camera.y) * camera.scale;
  const before = cleared;
  cleared = `${e} ${f} ${floorOf(frame, frame.left, frame.right)}`;
  const isOffScreen = x < frame.left || x > frame.right || y > frame.bottom;
  if (steered && (before === cleared || isOffScreen)) return camera;
  const hidden = y + ROOM - floorOf(frame, x - ROOM, x + ROOM);
  return hidden > 0 ? { ...camera, y: camera.y + hidden / camera.scale } : camera;
}
