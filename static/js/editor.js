// The zone editor's tools. They turn gestures into outlines; the server judges and joins them.

import { addTool } from "./board.js";
import { chart, hold, inMetres, stage, unitsPerMetre } from "./camera.js";
import { act } from "./controls.js";
import { focused, refocus } from "./live.js";
import { apart, dot, minus, nearest, onGrid, outlineOf, plus, reach, snapper, times } from "./snapping.js";

const BRUSHES = ["door", "secret", "hatch", "window", "open", "wall"];

let corners = []; // A shape that is being clicked out, or was refused and can be put right.
let held = null; // A gesture begun by one tap, which the next one ends.

const tool = () => focused("tool");
const map = () => chart().parentElement.dataset.map;
const dataOf = (target, name) => target.closest(`[data-${name}]`)?.dataset[name];

/** Sends an edit that may cost a door, once the GM has agreed to whatever it would remove. */
const redraw = (command) => act(command, { careful: true });

function sketch(points, { closed = false, label = "" } = {}) {
  const places = points.map((point) => times(point, unitsPerMetre()));
  const [line, dots, text] = document.getElementById("sketch").children;
  line.setAttribute("d", places.length ? `M${places.join("L")}${closed ? "Z" : ""}` : "");
  dots.setAttribute("d", places.map((place) => `M${place}h0`).join(""));
  text.setAttribute("transform", `translate(${places.at(2) ?? [0, 0]})`);
  text.textContent = label;
}

function setCorners(points) {
  corners = points;
  sketch(corners);
  document.getElementById("draft-bar")?.toggleAttribute("hidden", !corners.length);
}

/** A gesture that sketches `shape(point)` as it goes, and hands the last one to `finish`. */
function shaping(shape, finish, label = () => "") {
  hold();
  return {
    move(point) {
      const points = shape(inMetres(point));
      sketch(points, { closed: true, label: label(points) });
    },
    drop: (point) => finish(shape(inMetres(point)), point),
    end: () => sketch(corners),
  };
}

async function draw(outline) {
  sketch(outline, { closed: true });
  const ack = await act({ type: "draw_zone", map: map(), outline });
  setCorners(ack ? [] : outline);
  if (!ack) return;
  refocus({ pick: ack.about, target: "" });
  // With a keyboard at hand, the new zone's name can simply be typed.
  if (matchMedia("(pointer: fine)").matches && !("localCursor" in chart().dataset)) nameNext(ack.about);
}

function nameNext(zone) {
  const name = () => document.getElementById(`name-${zone}-name`)?.select();
  document.addEventListener("table:pushed", name, { once: true });
}

function rectangle(start) {
  const snap = snapper();
  const [x0, y0] = snap(start);
  const shape = (point) => {
    const [x1, y1] = snap(point);
    return [[x0, y0], [x1, y0], [x1, y1], [x0, y1]];
  };
  const size = ([one, , other]) => `${minus(other, one).map((side) => +Math.abs(side).toFixed(1)).join(" × ")} m`;
  setCorners([]);
  return shaping(shape, draw, size);
}

function stroke(start) {
  const snap = snapper();
  return shaping(
    (point) => [snap(start), snap(point)],
    (line) => {
      const [x, y] = times(plus(...line), unitsPerMetre() / 2);
      const floor = [...chart().querySelectorAll(".floor")].find((each) => each.isPointInFill(new DOMPoint(x, y)));
      if (floor) redraw({ type: "split_zone", zone: dataOf(floor, "zone"), stroke: line });
    },
  );
}

function reshaping({ handle, index }, zone) {
  const [outline, snap, at] = [outlineOf(zone), snapper(zone), Number(index)];
  const next = (at + 1) % outline.length;
  if (handle === "centre") {
    return shaping((point) => [point], ([centre]) => act({ type: "edit_zone", zone, changes: { centre } }));
  }
  const shapes = {
    corner: (point) => outline.with(at, snap(point)),
    extra: (point) => outline.toSpliced(at + 1, 0, snap(point)),
    side(point) {
      const [x, y] = minus(outline[next], outline[at]);
      const outward = times([-y, x], 1 / Math.hypot(x, y));
      const by = times(outward, dot(minus(snap(point), outline[at]), outward));
      return outline.with(at, plus(outline[at], by)).with(next, plus(outline[next], by));
    },
  };
  return shaping(shapes[handle], (points) => redraw({ type: "reshape_zone", zone, outline: points }));
}

function moving(zone, start) {
  const [outline, snap] = [outlineOf(zone), snapper(zone)];
  function shape(point) {
    const rough = minus(point, start);
    const pulls = outline.flatMap((corner) => {
      const rest = snap.magnet(plus(corner, rough));
      return rest ? [minus(rest, corner)] : [];
    });
    const by = nearest(pulls, (pull) => apart(pull, rough) / 4) ?? onGrid(rough);
    return outline.map((corner) => plus(corner, by));
  }
  return shaping(shape, ([first]) => redraw({ type: "move_zone", zone, by: minus(first, outline[0]) }));
}

function gestureAt(target, start) {
  const corner = nearest(corners, (each) => apart(each, start));
  if (corner) {
    const [snap, at] = [snapper(), corners.indexOf(corner)];
    return shaping((point) => corners.with(at, snap(point)), setCorners);
  }
  if (tool() === "rectangle") return rectangle(start);
  if (tool() === "split") return stroke(start);
  const [handle, border, zone] = [target.closest("[data-handle]"), dataOf(target, "border"), dataOf(target, "zone")];
  if (handle) return reshaping(handle.dataset, dataOf(handle, "of"));
  if (border) return shaping((point) => [point], ([at]) => act({ type: "set_border", border, at }));
  return tool() === "select" && zone && zone === focused("pick") ? moving(zone, start) : null;
}

function addCorner(point) {
  hold();
  const closes = corners.length > 2 && [corners[0], corners.at(-1)].some((each) => apart(each, point) < reach());
  if (closes) draw(corners);
  else setCorners([...corners, snapper()(point)]);
}

function paint(target, at) {
  const [border, edge] = [dataOf(target, "border"), dataOf(target, "edge")];
  const brush = tool() === "secret" ? { to: "door", secret: true } : { to: tool() };
  if (border) redraw({ type: "set_border", border, ...brush });
  else if (edge) redraw({ type: "set_wall", border: edge, ...brush, at: onGrid(at) });
  return border ?? edge;
}

function select(target) {
  const [zone, last] = [dataOf(target, "zone"), focused("pick")];
  const pick = dataOf(target, "border") ?? dataOf(target, "edge") ?? zone ?? "";
  if (pick !== last) refocus({ pick, target: pick === zone ? last : "" });
}

function letGo() {
  held?.end();
  held = null;
}

addTool(".zone-editor", {
  tap(target, point) {
    const [gesture, at] = [held, inMetres(point)];
    letGo();
    if (gesture) gesture.drop(point);
    else if (tool() === "polygon") addCorner(at);
    else if (["rectangle", "split"].includes(tool()) || target.closest("[data-handle]")) {
      held = gestureAt(target, at);
      held.move(point);
    } else if (!(BRUSHES.includes(tool()) && paint(target, at))) select(target);
    return true;
  },

  grab(target, point) {
    letGo();
    return tool() === "picture" ? null : gestureAt(target, inMetres(point));
  },

  hover(_, point) {
    if (held) held.move(point);
    else if (corners.length && tool() === "polygon") sketch([...corners, snapper()(inMetres(point))]);
  },
});

stage.addEventListener("click", ({ target }) => {
  const deed = dataOf(target, "draft");
  if (deed === "finish") draw(corners);
  else if (deed) setCorners(deed === "back" ? corners.slice(0, -1) : []);
  else if (dataOf(target, "focus")) abandon();
});

function abandon() {
  letGo();
  if (document.getElementById("sketch")) setCorners([]);
}

document.addEventListener("keydown", ({ key }) => key === "Escape" && abandon());
