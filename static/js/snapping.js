// Where a point of the editor comes to rest: on a neighbour's corner, on its wall, or on the grid.
// Points are [x, y] in metres.

import { chart, unitsPerMetre, unitsPerPixel } from "./camera.js";

const REACH = 11; // Pixels.

export const minus = ([x0, y0], [x1, y1]) => [x0 - x1, y0 - y1];
export const plus = ([x0, y0], [x1, y1]) => [x0 + x1, y0 + y1];
export const times = ([x, y], factor) => [x * factor, y * factor];
export const dot = ([x0, y0], [x1, y1]) => x0 * x1 + y0 * y1;
export const apart = (one, other) => Math.hypot(...minus(one, other));

export const reach = () => (REACH * unitsPerPixel()) / unitsPerMetre();

export function outlineOf(zone) {
  return JSON.parse(document.getElementById(`outline-${zone}`).dataset.outline);
}

/** Half metres are offered only once they are far enough apart to aim at. */
export function onGrid(point) {
  const step = reach() < 0.3 ? 0.5 : 1;
  return point.map((value) => Math.round(value / step) * step);
}

/** Gives a function that snaps to every zone but one. */
export function snapper(except) {
  const shapes = [...chart().querySelectorAll("[data-outline]")].filter(({ dataset }) => dataset.of !== except);
  const outlines = shapes.map(({ dataset }) => JSON.parse(dataset.outline));
  const walls = outlines.flatMap((outline) => outline.map((corner, index) => [corner, outline.at(index - 1)]));

  function magnet(point) {
    const corner = nearest(outlines.flat(), (each) => apart(each, point));
    const wall = nearest(walls, (each) => apart(footOn(each, point), point));
    return corner ?? (wall && footOn(wall, onGrid(point)));
  }

  return Object.assign((point) => magnet(point) ?? onGrid(point), { magnet });
}

export function nearest(things, distanceTo) {
  let [best, least] = [null, reach()];
  for (const thing of things) {
    const distance = distanceTo(thing);
    if (distance < least) [best, least] = [thing, distance];
  }
  return best;
}

function footOn([start, end], point) {
  const along = minus(end, start);
  const share = dot(minus(point, start), along) / dot(along, along);
  return plus(start, times(along, Math.min(1, Math.max(0, share))));
}
