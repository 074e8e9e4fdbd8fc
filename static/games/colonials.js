// Colonials under the hand: picking counters, tapping hexes, and painting terrain.

import { addTool, carry, shape } from "../js/board.js";
import { chart } from "../js/camera.js";
import "../js/cards.js";
import { act } from "../js/controls.js";
import { refocus } from "../js/live.js";

const [COLUMN_STEP, ROW_STEP] = [42, 48];
const OUTLINE = "m-28 0 14-24h28l14 24-14 24h-28z";

const card = () => document.getElementById("picked").dataset;
const seatsSide = () => chart().parentElement.dataset.commands;
const select = (token) => refocus({ token, target: "", pick: "" });

/** The hex whose centre is nearest a point, unless the point is off the board. */
function hexAt({ x, y }) {
  const [nearest] = [Math.floor, Math.ceil]
    .map((round) => {
      const column = round(x / COLUMN_STEP);
      const drop = (column & 1) / 2;
      const row = Math.round(y / ROW_STEP - drop);
      const centre = [column * COLUMN_STEP, (row + drop) * ROW_STEP];
      return { column, row, centre, gap: Math.hypot(centre[0] - x, centre[1] - y) };
    })
    .sort((one, other) => one.gap - other.gap);
  const [columns, rows] = chart().parentElement.dataset.size.split("x").map(Number);
  const { column, row, centre } = nearest;
  if (column < 0 || column >= columns || row < 0 || row >= rows) return null;
  return { centre, number: [column, row].map((part) => String(part).padStart(2, "0")).join("") };
}

/** With a unit selected, an enemy becomes its target. Anyone else becomes the selection. */
function pick({ unit, side }) {
  const { selected, side: ownSide } = card();
  if (selected && side !== ownSide && side !== seatsSide()) refocus({ target: unit, pick: "" });
  else select(unit === selected ? "" : unit);
}

/** Completes the selected unit's command with a hex. Returns false if it has none. */
function send(hex) {
  const { completes, hexField, careful } = document.getElementById("reach").dataset;
  return Boolean(completes) && act({ ...JSON.parse(completes), [hexField]: hex.number }, { careful: careful !== undefined });
}

function paint(hexes) {
  const terrain = card().brush;
  if (terrain === "objective") hexes.forEach((hex) => act({ type: "mark_objective", hex }));
  else if (hexes.length) act({ type: "paint_hexes", hexes, terrain });
}

/** A drag that shows the hexes it has crossed, and paints them all when it ends. */
function stroke(start) {
  const wet = chart().appendChild(shape("path", { class: "within-reach" }));
  const crossed = new Map();
  const move = (point) => {
    const hex = hexAt(point);
    if (hex) crossed.set(hex.number, `M${hex.centre}${OUTLINE}`);
    wet.setAttribute("d", [...crossed.values()].join(""));
  };
  move(start);
  return { move, drop: () => paint([...crossed.keys()]), end: () => wet.remove() };
}

addTool(".hex-board", {
  tap(target, point) {
    const [counter, hex] = [target.closest("[data-unit]"), hexAt(point)];
    const planning = document.getElementById("reach").matches(".planned");
    if (counter && !planning) pick(counter.dataset);
    else if (!hex) select("");
    else if (card().brush) paint([hex.number]);
    else if (!send(hex)) refocus({ pick: hex.number, target: "" });
    return true;
  },

  grab(target, point) {
    if (card().brush && card().brush !== "objective") return stroke(point);
    const counter = target.closest(".counter.selected");
    if (!counter || !document.getElementById("reach").dataset.completes) return null;
    return carry(counter, (end) => hexAt(end) && send(hexAt(end)));
  },
});

document.addEventListener("click", ({ target }) => {
  const data = target.closest("button")?.dataset ?? {};
  if (data.unit) pick(data);
  if (data.select) {
    select(data.select);
    document.querySelector('.tabs [data-tab-button="board"]').click();
  }
});

document.addEventListener("submit", (event) => {
  if (!("paints" in event.target.dataset)) return;
  event.preventDefault();
  paint(event.target.elements.hexes.value.split(/[\s,]+/).filter(Boolean));
});
