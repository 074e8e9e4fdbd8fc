// Following the action: whoever has just moved, rolled or come up to act, and wherever is pinged.

import { chart, stage, unitsPerMetre } from "../camera.js";
import { refocus } from "../live.js";
import { onNews } from "../news.js";
import { piecesNow, pointOf } from "../pieces.js";
import { aimAt } from "./framing.js";

const ACTION_LASTS = 20_000;

let shown = onThePage();
let rolled = ""; // The heading of a roll that has just arrived, which names its roller and target.
let subject = { pieces: [] }; // Or a `ping`.
let action = null; // The timer that ends it.

/** All that is compared from one push to the next. `places` covers every map, and `pieces` this one. */
function onThePage() {
  const places = [...document.getElementById("whereabouts").children];
  return {
    map: chart()?.parentElement.dataset.map,
    due: document.querySelector("#order [aria-current]")?.dataset.name ?? "",
    pieces: new Map(piecesNow().map((piece) => [piece.id, piece.outerHTML])),
    places: new Map(places.map(({ value, dataset }) => [value, { id: `token-${value}`, ...dataset }])),
  };
}

/** A title may go on to list the piece's states. */
function nameOf(piece) {
  return piece.querySelector("title")?.textContent.split(", ")[0] ?? piece.id;
}

function look({ cut = false } = {}) {
  if (!chart()) return;
  const pieces = piecesNow();
  const { ping } = subject;
  const attended = ping
    ? [{ x: ping.x * unitsPerMetre(), y: ping.y * unitsPerMetre() }]
    : subject.pieces.flatMap((id) => pieces.filter((piece) => piece.id === id).map(pointOf));
  const party = pieces.filter((piece) => !piece.matches("[data-npc]")).map(pointOf);
  const lit = [...chart().querySelectorAll(".lit")].map((zone) => zone.getBBox());
  const figures = [...pieces.map(pointOf), ...attended];
  aimAt({ figures, lit, subject: attended.length ? attended : party, isAction: action !== null }, { cut });
}

function attendTo(wanted) {
  subject = wanted;
  clearTimeout(action);
  action = setTimeout(() => {
    action = null;
    if (subject.ping) subject = { pieces: [] };
    follow();
  }, ACTION_LASTS);
}

/** Turns to the map of the first of these, unless one of them is on this map. */
function turnTo(places) {
  if (!places.length || places.some(({ on }) => on === shown.map)) return;
  attendTo({ pieces: places.map(({ id }) => id) });
  refocus({ map: places[0].on });
}

function follow() {
  const before = shown;
  shown = onThePage();
  const cut = shown.map !== before.map;
  const names = `${rolled}\n${shown.due === before.due ? "" : shown.due}`;
  rolled = "";

  const isNamed = (piece) => names.includes(nameOf(piece));
  const hasChanged = ({ id }) => !cut && shown.pieces.get(id) !== before.pieces.get(id);
  const pieces = [...piecesNow().filter(isNamed), ...piecesNow().filter(hasChanged)];
  if (pieces.length) attendTo({ pieces: pieces.map(({ id }) => id) });

  const active = [...shown.places].filter(([id, { name, place }]) => names.includes(name) || place !== before.places.get(id)?.place);
  if (active.length) turnTo(active.map(([, place]) => place));
  else if (!subject.ping) turnTo([...shown.places.values()]);
  // The ping came while another map was open, so it has not been marked yet.
  else if (cut) document.dispatchEvent(new CustomEvent("table:ping", { detail: subject.ping }));
  look({ cut });
}

onNews((fresh) => {
  rolled = fresh.at(-1).querySelector(".roll .who")?.textContent ?? "";
});

document.addEventListener("table:ping", ({ detail: ping }) => {
  attendTo({ ping });
  if (ping.map === shown.map) look();
  else refocus({ map: ping.map });
});

document.addEventListener("table:pushed", follow);
new ResizeObserver(() => look()).observe(stage);
new MutationObserver(() => look()).observe(document.getElementById("results"), { childList: true });
follow();
