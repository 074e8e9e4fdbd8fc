// Whatever has `data-glides` slides to its new place, from the last place where this page showed it.

import { chart } from "./camera.js";
import { piecesNow } from "./pieces.js";

const GLIDE = { duration: 350, easing: "ease-in-out" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const mapNow = () => chart()?.parentElement.dataset.map;

/** Safari does not animate the SVG attribute, so this gives it as a CSS transform. */
const asStyle = (transform) => transform.replace(/translate\((\S+) (\S+)\)/, "translate($1px, $2px)");
const placeOf = (piece) => asStyle(piece.getAttribute("transform"));
const placesNow = () => new Map(piecesNow().map((piece) => [piece.id, placeOf(piece)]));

let map = mapNow();
let places = placesNow();

/** A piece's transform, as it would be at another point. */
export const movedTo = (piece, { x, y }) => piece.getAttribute("transform").replace(/translate\(.*?\)/, `translate(${x} ${y})`);

/** Keeps a dragged piece where it was dropped, until it is moved or its command has come to nothing. */
export async function holdAt(piece, point, answer) {
  const hold = piece.animate({ transform: asStyle(movedTo(piece, point)) }, { fill: "forwards" });
  await answer;
  if (hold.playState !== "idle") glide(piece);
}

/** A piece that is held, or still on its way, sets out from where it now appears. */
function glide(piece, from) {
  const start = piece.getAnimations().length ? getComputedStyle(piece).transform : from;
  stop(piece);
  if (start && !stillness.matches) piece.animate({ transform: [start, placeOf(piece)] }, GLIDE);
}

function stop(piece) {
  for (const animation of piece.getAnimations()) animation.cancel();
}

document.addEventListener("table:pushed", () => {
  const before = places;
  const isSameMap = map === mapNow();
  [map, places] = [mapNow(), placesNow()];
  for (const piece of piecesNow()) {
    const from = before.get(piece.id);
    if (!isSameMap) stop(piece);
    else if (from && from !== places.get(piece.id)) glide(piece, from);
  }
});
