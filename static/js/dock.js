// A phone stacks cards under the open tab. This makes way for them as they come and go.

import { look } from "./camera.js";
import { squeeze } from "./squeeze.js";

const STACKED = ".columns, #captions, #notices, #glimpse, .log, .board-bottom";

const stack = new ResizeObserver(() => requestAnimationFrame(makeWay));
const pane = new ResizeObserver(keepFieldInView);

let watched = [];

/** The board's own controls are the lowest in the stack, so that no card moves them. */
function makeWay() {
  const height = document.querySelector(".board-bottom")?.offsetHeight ?? 0;
  document.getElementById("controls-room").style.height = `${height}px`;
  squeeze();
  look();
}

function keepFieldInView() {
  const field = document.activeElement;
  if (field.matches(":is(.side, .drawer) :is(input, textarea, select)")) field.scrollIntoView({ block: "nearest" });
}

/** A push may replace the board, as when the first map is drawn. */
function watch() {
  const now = [...document.querySelectorAll(STACKED)];
  for (const gone of watched.filter((each) => !now.includes(each))) stack.unobserve(gone);
  for (const added of now.filter((each) => !watched.includes(each))) stack.observe(added);
  watched = now;
  requestAnimationFrame(makeWay);
}

for (const each of document.querySelectorAll(".side, .drawer")) pane.observe(each);
document.addEventListener("table:pushed", watch);
watch();
