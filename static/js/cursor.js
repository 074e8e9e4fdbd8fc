// The keyboard's pointer: arrows steer a cross over the chart, and Enter taps what lies under it.

import { hover, tap } from "./board.js";
import { chart, clamp, pan, pointAt, stage, unitsPerMetre, unitsPerPixel } from "./camera.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const EDGE = 110; // Pixels from the chart's edge at which it starts to follow.

let cursor = null; // In the chart's own units.

function onScreen() {
  const { x, y } = new DOMPoint(cursor.x, cursor.y).matrixTransform(chart().getScreenCTM());
  return { clientX: x, clientY: y };
}

function steer([across, down], far) {
  const { left, top, right, bottom } = chart().getBoundingClientRect();
  const metre = unitsPerMetre();
  const step = metre * Math.max(1, Math.round((8 * unitsPerPixel()) / metre));
  const { x, y } = cursor ?? pointAt({ clientX: (left + right) / 2, clientY: (top + bottom) / 2 });
  const onward = (value, way) => (Math.round(value / step) + way * (far ? 5 : 1)) * step;
  cursor = { x: onward(x, across), y: onward(y, down) };
  const { clientX, clientY } = onScreen();
  const overshoot = (value, low, high) => clamp(value, low + EDGE, high - EDGE) - value;
  pan(overshoot(clientX, left, right), overshoot(clientY, top, bottom));
  document.getElementById("cursor").setAttribute("transform", `translate(${cursor.x} ${cursor.y})`);
  chart().dataset.localCursor = "";
  hover(onScreen());
}

stage.addEventListener("keydown", (event) => {
  if (event.target !== chart() || !(event.key in ARROWS || event.key === "Enter")) return;
  event.preventDefault();
  steer(ARROWS[event.key] ?? [0, 0], event.shiftKey);
  if (event.key !== "Enter") return;
  const press = { ...onScreen(), shiftKey: event.shiftKey, timeStamp: event.timeStamp };
  const under = document.elementsFromPoint(press.clientX, press.clientY);
  tap({ target: under.find((each) => chart().contains(each)), press });
});

stage.addEventListener("pointerdown", () => delete chart()?.dataset.localCursor);
