// Where a dragged token is bound, and keeping a player's map on their token's deck.

import { chart, gap, unitsPerMetre } from "./camera.js";
import { focused, refocus } from "./live.js";

const REACH = 10; // Metres past an unexplored door within which a drop means going through it.

function pointOf(text) {
  const [x, y] = text.split(" ").map(Number);
  return { x, y };
}

/** How far a point lies past an unexplored way, or Infinity if it is on the near side. */
function distancePast(way, point) {
  const [door, beyond] = [pointOf(way.dataset.at), pointOf(way.dataset.beyond)];
  const outward = (point.x - door.x) * (beyond.x - door.x) + (point.y - door.y) * (beyond.y - door.y);
  return outward < 0 ? Infinity : gap(door, point) / unitsPerMetre();
}

function wayTo(point) {
  const ways = [...chart().querySelectorAll("[data-beyond]")].filter((way) => distancePast(way, point) <= REACH);
  return ways.sort((one, other) => distancePast(one, point) - distancePast(other, point))[0];
}

/** The id of the zone at a point, or of the unexplored way that it lies on or just past. */
export function goalAt(point, under) {
  const door = under.map((each) => each.closest("[data-beyond]")).find(Boolean);
  const floor = under.find((each) => each.matches(".floor"));
  if (floor && !door) return floor.parentElement.dataset.zone;
  // Letting go over a card or a column calls the move off.
  const way = door ?? (under[0]?.closest("#chart") ? wayTo(point) : null);
  return way?.id.replace("border-", "") ?? "";
}

const standingNow = () => document.querySelector("[data-standing]")?.dataset.standing;

let standing = standingNow();

// A player looks at the deck that they chose only until their token moves.
document.addEventListener("table:pushed", () => {
  const now = standingNow();
  if (now && now !== standing && focused("map")) refocus({ map: "" });
  standing = now;
});
