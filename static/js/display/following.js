// Following the action: whoever has just moved, rolled or come up to act, and wherever is pinged.

import { chart, stage, unitsPerMetre } from "../camera.js";
import { refocus } from "../live.js";
import { onNews } from "../news.js";
import { aimAt } from "./framing.js";

const ACTION_LASTS = 20_000;
const FIGURES = "#tokens > g, #counters > g";

let shownMap = null;
let drawn = new Map(); // Each figure's markup, by its id.
let places = placesNow();
let due = dueNow();
let subject = []; // Figures' ids, or else the point of a ping.
let resting = null;

const figures = () => [...chart().querySelectorAll(FIGURES)];
const openMap = () => chart()?.parentElement.dataset.map;

function dueNow() {
  return document.querySelector("#order [aria-current]")?.dataset.name;
}

/** Where every token stands, on this map or any other. */
function placesNow() {
  return new Map([...document.getElementById("whereabouts").children].map((each) => [each.value, { ...each.dataset }]));
}

/** Where a figure is going, even while it is still gliding there. */
function pointOf(figure) {
  const { e, f } = figure.transform.baseVal.getItem(0).matrix;
  return { x: e, y: f };
}

function look({ cut = false } = {}) {
  if (!chart()) return;
  const all = figures();
  const marks = [...chart().querySelectorAll(".lit")].map((zone) => zone.getBBox());
  const points = subject.flatMap((each) => (each.id ? all.filter(({ id }) => id === each.id).map(pointOf) : each));
  const party = all.filter((figure) => !figure.matches("[data-npc]")).map(pointOf);
  const sight = [...marks, ...all.map(pointOf), ...points];
  aimAt({ figures: all.map(pointOf), sight, subject: points.length ? points : party, isAction: resting !== null }, { cut });
}

function attendTo(wanted) {
  subject = wanted;
  clearTimeout(resting);
  resting = setTimeout(() => {
    resting = null;
    look();
  }, ACTION_LASTS);
}

function turnTo(map) {
  if (map && map !== openMap()) refocus({ map });
}

function attendToNamed(name) {
  const namesakes = [...places].filter(([, place]) => place.name === name);
  const [id, place] = namesakes.find(([, { on }]) => on === openMap()) ?? namesakes[0] ?? [];
  const figure = chart() && figures().find((each) => each.querySelector("title")?.textContent === name);
  if (!id && !figure) return;
  attendTo([{ id: figure?.id ?? `token-${id}` }]);
  turnTo(place?.on);
}

/** Stays on this map if anyone moved on it, and leaves it if nobody is there any more. */
function followMoves() {
  const before = places;
  places = placesNow();
  const moved = [...places].filter(([id, { place }]) => before.get(id)?.place !== place);
  const worthSeeing = moved.length ? moved : [...places];
  if (worthSeeing.some(([, { on }]) => on === openMap()) || !worthSeeing.length) return;
  const [[id, { on }]] = worthSeeing;
  attendTo([{ id: `token-${id}` }]);
  turnTo(on);
}

function follow() {
  const cut = openMap() !== shownMap;
  const before = drawn;
  shownMap = openMap();
  drawn = new Map(chart() ? figures().map((figure) => [figure.id, figure.outerHTML]) : []);
  const changed = [...drawn.keys()].filter((id) => drawn.get(id) !== before.get(id));
  if (changed.length && !cut) attendTo(changed.map((id) => ({ id })));
  followMoves();
  if (dueNow() !== due) attendToNamed((due = dueNow()));
  look({ cut });
}

onNews((fresh) => {
  const roller = fresh.at(-1).querySelector(".roll .who b");
  if (roller) attendToNamed(roller.textContent);
});

document.addEventListener("table:ping", ({ detail: { map, x, y } }) => {
  if (!chart()) return;
  attendTo([{ x: x * unitsPerMetre(), y: y * unitsPerMetre() }]);
  turnTo(map);
  look();
});

document.addEventListener("table:pushed", follow);
new ResizeObserver(() => look()).observe(stage);
new MutationObserver(() => look()).observe(document.getElementById("results"), { childList: true });
follow();
