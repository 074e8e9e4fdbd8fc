// Results come to a phone on any tab: one's own stays, and other people's show for a moment.
//
// The cards stay in the log, and the styles do the rest: `data-local-peek` keeps one in sight on
// another tab, where the log is `data-local-covered`, and `data-local-open` keeps it in reach
// while the log scrolls on.

import { isCovered } from "./log.js";
import { entries, onNews, stands } from "./news.js";

const GLIMPSED_FOR = 5_000;

const glimpse = document.getElementById("glimpse");
const scroller = document.getElementById("scroller");

/** The ids of the latest own result, and of the open roll that has been put away. */
let latest = "";
let hiddenRoll = "";
let timer = null;

const openRoll = () => entries().findLast((entry) => stands(entry) && entry.matches("[data-own]:has(.slot button:not(.quiet))"));

function mark(name, wanted) {
  for (const entry of scroller.querySelectorAll(`[${name}]`)) entry.toggleAttribute(name, wanted.includes(entry));
  for (const entry of wanted) entry?.toggleAttribute(name, true);
}

function showOwn() {
  const [open, last] = [openRoll(), document.getElementById(latest)];
  mark("data-local-open", [open]);
  mark("data-local-peek", [open?.id === hiddenRoll ? null : open, stands(last) ? last : null]);
}

function putAway() {
  latest = "";
  showOwn();
}

/** One line: who rolled, for what, and how it came out. */
function showGlimpse(entry) {
  const parts = entry.querySelector(".roll").querySelectorAll(".who > :not(time), .verdicts > b");
  const line = document.createElement("p");
  line.append(...[...parts].flatMap((part) => [part.cloneNode(true), " "]));
  glimpse.replaceChildren(line);
  clearTimeout(timer);
  timer = setTimeout(() => line.remove(), GLIMPSED_FOR);
}

onNews((fresh, { late }) => {
  if (!isCovered()) return;
  const own = fresh.findLast((entry) => entry.matches("[data-own], [data-undo][data-sent]"));
  const theirs = fresh.findLast((entry) => stands(entry) && entry.matches(".rolled:not([data-own])"));
  if (own) {
    latest = "own" in own.dataset ? own.id : "";
    showOwn();
    scroller.scrollTop = 0;
  }
  // A push or an undo may have overturned it.
  if (fresh.some((entry) => entry.matches(".rolled, [data-undo]"))) glimpse.replaceChildren();
  if (theirs && !late) showGlimpse(theirs);
});

document.addEventListener("table:pushed", showOwn);
document.addEventListener("table:tab", () => isCovered() || putAway());

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-dismiss-peek]")) return;
  hiddenRoll = openRoll()?.id;
  putAway();
});

// Going on with the map is done with a result, unless there is still a choice to make about it.
document.addEventListener("pointerup", ({ target }) => target.closest("#chart") && putAway());

showOwn();
