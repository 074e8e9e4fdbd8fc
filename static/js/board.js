// Any board under the hand. Taps and drags go to the tools; what no tool takes pans and pinches.

import { chart, gap, pointAt, settle, slide, stage, zoom } from "./camera.js";
import { press } from "./controls.js";
import { holdAt, movedTo } from "./glide.js";

const SLOP = 6; // Pixels that a tap may wander before it is a drag.

const tools = [];
const pointers = new Map();
let gesture = null;

/**
 * Adds a tool for boards that match a selector. The last one added is asked first, after any
 * that says `first: true`.
 *
 * `tap(target, point, event)` returns true if it took the tap. `grab(target, point, event)` takes
 * a drag by returning `{move(point, under), drop(point, under), end()}`, where `end` also follows
 * a cancelled drag. `hover(target, point)` follows a pointer that is not pressed.
 * With no tool, a shape that has a button's data attributes acts as that button.
 */
export function addTool(selector, tool) {
  tools.unshift({ selector, ...tool });
  tools.sort((one, other) => Boolean(other.first) - Boolean(one.first));
}

/** A drag that carries a see-through copy of an element, and then calls `drop`, which returns its command's answer. */
export function carry(element, drop) {
  const ghost = chart().appendChild(element.cloneNode(true));
  ghost.removeAttribute("id");
  ghost.classList.add("ghost");
  return {
    move: (point) => ghost.setAttribute("transform", movedTo(element, point)),
    drop: (point, under) => holdAt(element, point, drop(point, under)),
    end: () => ghost.remove(),
  };
}

/** An SVG element, for what a tool draws by itself. */
export function shape(name, attributes, ...children) {
  const element = document.createElementNS(chart().namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

function firstTaker(deed, { target, press: event }) {
  for (const tool of tools) {
    const taken = chart().parentElement.matches(tool.selector) && tool[deed]?.(target, pointAt(event), event);
    if (taken) return taken;
  }
  return null;
}

export function tap(gesture) {
  if (firstTaker("tap", gesture)) return;
  press(gesture.target.closest("[data-command], [data-ask], [data-focus], [data-refusal]"), gesture.press);
}

export const hover = (event) => firstTaker("hover", { target: event.target, press: event });

const under = ({ clientX, clientY }) => document.elementsFromPoint(clientX, clientY);
const spot = ({ clientX, clientY }) => ({ x: clientX, y: clientY });

stage.addEventListener("pointerdown", (event) => {
  if (!event.target.closest("#chart") || event.button > 1) return;
  pointers.set(event.pointerId, spot(event));
  chart().setPointerCapture(event.pointerId);
  if (pointers.size > 1) gesture.drag?.end?.();
  // A second finger, or the middle button, always moves the view.
  gesture = pointers.size > 1 || event.button ? { moved: true } : { target: event.target, press: event };
});

stage.addEventListener("pointermove", (event) => {
  const [from, to] = [pointers.get(event.pointerId), spot(event)];
  if (!from) return event.target.closest("#chart") && hover(event);
  if (!gesture.moved) {
    if (gap(from, to) <= SLOP) return;
    gesture.moved = true;
    gesture.drag = firstTaker("grab", gesture);
  }
  pointers.set(event.pointerId, to);
  if (gesture.drag) return gesture.drag.move(pointAt(event), under(event));
  const other = [...pointers.values()].find((point) => point !== to);
  if (other) zoom(gap(to, other) / (gap(from, other) || 1), other);
  else slide(to.x - from.x, to.y - from.y);
});

function lift(event) {
  if (!pointers.delete(event.pointerId)) return;
  settle();
  gesture.drag?.end?.();
  if (event.type === "pointercancel") return;
  if (gesture.moved) gesture.drag?.drop(pointAt(event), under(event));
  else tap(gesture);
}

stage.addEventListener("pointerup", lift);
stage.addEventListener("pointercancel", lift);
