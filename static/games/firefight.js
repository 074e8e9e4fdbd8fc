// Open ground under the hand: picking places and targets, measuring, and drawing walls and cover.

import { addTool, carry, shape } from "../js/board.js";
import { chart, gap, unitsPerMetre, unitsPerPixel } from "../js/camera.js";
import { goToCard } from "../js/cards.js";
import { act } from "../js/controls.js";
import { refocus } from "../js/live.js";

const SNAP = 12; // Pixels within which a drawn line catches the end of another.

const board = () => document.getElementById("board").dataset;
const bar = () => document.getElementById("actions").dataset;
const clock = () => document.getElementById("clock").dataset;
const tape = () => document.getElementById("tape");
const metres = (units) => Math.round((units / unitsPerMetre()) * 10) / 10;
const place = ({ x, y }) => [metres(x), metres(y)];

function pick(point) {
  refocus({ pick: place(point).join(), target: "" });
}

function drawBarrier(start, end) {
  const [, cover] = board().tool.split("cover.");
  return act({ type: "draw_barrier", start, end, cover });
}

// The tape: a line with its length and range band, for the ruler and while drawing.

function stretch(from, to) {
  const length = metres(gap(from, to));
  const bands = board().bands.split(",").map((band) => band.split(":"));
  const [, band] = bands.find(([farEdge]) => length <= farEdge) ?? [];
  const words = board().tool === "ruler" ? ` · ${band ? `${band} band` : "out of range"}` : "";
  const middle = `translate(${(from.x + to.x) / 2} ${(from.y + to.y) / 2})`;
  tape().replaceChildren(
    shape("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y }),
    shape("g", { transform: middle }, shape("text", { class: "sized", y: -10 }, `${length} m${words}`)),
  );
}

/** The end of a nearby wall, so that rooms close without a chink, or else the nearest half metre. */
function snapped(point) {
  const ends = [...chart().querySelectorAll(".barrier .line")].flatMap((line) =>
    [0, line.getTotalLength()].map((length) => line.getPointAtLength(length)),
  );
  const step = unitsPerMetre() / 2;
  const onGrid = { x: Math.round(point.x / step) * step, y: Math.round(point.y / step) * step };
  return ends.find((end) => gap(end, point) <= SNAP * unitsPerPixel()) ?? onGrid;
}

addTool('.ground-board[data-tool=""]', {
  tap(target, point) {
    const fighter = target.closest("[data-fighter]")?.dataset;
    const isOurs = fighter?.character && fighter.side === (bar().side ?? fighter.side);
    if (isOurs) refocus({ token: fighter.fighter, pick: "", target: "" });
    else if (fighter) refocus({ target: fighter.fighter, pick: "" });
    else pick(point);
    return true;
  },

  grab(target) {
    const token = target.closest("[data-character]");
    return token && carry(token, (point) => {
      const { fighter, character } = token.dataset;
      if ("fighting" in clock()) refocus({ token: fighter, pick: place(point).join(), target: "" });
      else return act({ type: "place_token", character, at: place(point) }, { careful: true });
    });
  },
});

addTool('.ground-board:not([data-tool=""], [data-tool="picture"])', {
  tap(target) {
    refocus({ pick: target.closest("[data-barrier]")?.dataset.barrier ?? "" });
    return true;
  },

  grab(_, point) {
    if (board().tool === "ruler") return { move: (to) => stretch(point, to), drop() {} };
    const from = snapped(point);
    return {
      move: (to) => stretch(from, snapped(to)),
      drop: (to) => drawBarrier(place(from), place(snapped(to))),
      end: () => tape().replaceChildren(),
    };
  },
});

// The text twin gives the same orders by keyboard.

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches(".by-numbers")) return;
  event.preventDefault();
  const numbers = [...form.querySelectorAll("input")].map((input) => input.valueAsNumber);
  if (form.id === "draw-by-numbers") return drawBarrier(numbers.slice(0, 2), numbers.slice(2));
  refocus({ pick: numbers.join(), target: "" });
  goToCard();
});

let { tool } = board();

document.addEventListener("table:pushed", () => {
  if (board().tool !== tool) tape().replaceChildren();
  tool = board().tool;
});
