// The log: staying at its end, keeping it short, local times, and counting what a phone has not read.

import "./whole_entry.js";
import { onNews, seqOf } from "./news.js";

const LONGEST = 300;
const TRIMMED = 200;

const scroller = document.getElementById("scroller");
const newer = document.getElementById("newer");
const unread = document.getElementById("unread");
const clock = new Intl.DateTimeFormat([], { hour: "2-digit", minute: "2-digit" });
const calendar = new Intl.DateTimeFormat([], { day: "numeric", month: "short" });

let following = true;

const isAtEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
export const isCovered = () => document.body.dataset.tab !== "log" && unread.parentElement.offsetParent;

export function toEnd() {
  following = true;
  newer.hidden = true;
  if (!isCovered()) scroller.scrollTop = scroller.scrollHeight;
}

/** Scrolls to an entry, unless the end of the log has it in view as well. */
export function showFrom(entry) {
  scroller.scrollTop += entry.getBoundingClientRect().top - scroller.getBoundingClientRect().top - 44;
  following = isAtEnd();
}

function showTimes() {
  for (const time of document.querySelectorAll(".log time:empty")) {
    const at = new Date(time.dateTime);
    const isToday = at.toDateString() === new Date().toDateString();
    time.textContent = isToday ? clock.format(at) : `${calendar.format(at)} ${clock.format(at)}`;
  }
}

/** Each push costs more as the page grows, so what has scrolled far away goes back behind a button. */
function trim() {
  const all = scroller.querySelectorAll(".entry");
  if (all.length <= LONGEST) return;
  const oldestKept = all[all.length - TRIMMED];
  const button = scroller.querySelector(".earlier").cloneNode(true);
  const before = seqOf(oldestKept);
  button.setAttribute("hx-get", button.getAttribute("hx-get").replace(/before=\d+/, `before=${before}`));
  Object.assign(button, { id: `earlier-${before}`, hidden: false });
  const hadFocus = scroller.contains(document.activeElement);
  while (oldestKept.previousSibling) oldestKept.previousSibling.remove();
  oldestKept.before(button);
  htmx.process(button);
  if (hadFocus && document.activeElement === document.body) scroller.focus({ preventScroll: true });
}

onNews((fresh) => {
  for (const entry of fresh) entry.dataset.localFresh = "";
  setTimeout(() => fresh.forEach((entry) => delete entry.dataset.localFresh), 800);
  const news = fresh.filter((entry) => !entry.dataset.edited);
  if (isCovered() && news.length) {
    unread.textContent = Number(unread.textContent) + news.length;
    unread.hidden = false;
  }
  if (following) trim();
  else newer.hidden = false;
});

function markCovered() {
  scroller.parentElement.toggleAttribute("data-local-covered", document.body.dataset.tab !== "log");
}

function pushed() {
  showTimes();
  if (following) toEnd();
}

document.addEventListener("table:pushed", pushed);
document.addEventListener("table:tab", () => {
  markCovered();
  if (isCovered()) return;
  unread.textContent = "";
  unread.hidden = true;
  if (following) toEnd();
});

scroller.addEventListener("scroll", () => {
  if (isCovered()) return;
  following = isAtEnd();
  if (following) newer.hidden = true;
});
new ResizeObserver(() => following && toEnd()).observe(scroller);
newer.addEventListener("click", toEnd);

// Earlier entries arrive above, and what was being read stays where it is.
let fromEnd = null;
scroller.addEventListener("htmx:before:swap", () => {
  fromEnd = scroller.scrollHeight - scroller.scrollTop;
});
document.addEventListener("htmx:after:swap", () => {
  showTimes();
  if (fromEnd === null) return;
  scroller.scrollTop = scroller.scrollHeight - fromEnd;
  fromEnd = null;
});

markCovered();
pushed();
