// The log: staying at its end, local times, the composer, and news for a phone on another tab.

import { complain, give } from "./controls.js";

const scroller = document.getElementById("scroller");
const newer = document.getElementById("newer");
const unread = document.getElementById("unread");
const composer = document.getElementById("composer");
const clock = new Intl.DateTimeFormat([], { hour: "2-digit", minute: "2-digit" });
const calendar = new Intl.DateTimeFormat([], { day: "numeric", month: "short" });

let following = true;
let newest = 0;

const entries = () => [...scroller.querySelectorAll(".entry:not([hidden])")];
const seqOf = (entry) => Number(entry.id.replace("entry-", ""));
const isCovered = () => document.body.dataset.tab !== "log" && unread.parentElement.offsetParent;

function toEnd() {
  following = true;
  newer.hidden = true;
  scroller.scrollTop = scroller.scrollHeight;
}

function showTimes() {
  for (const time of scroller.querySelectorAll("time:empty")) {
    const at = new Date(time.dateTime);
    const isToday = at.toDateString() === new Date().toDateString();
    time.textContent = isToday ? clock.format(at) : `${calendar.format(at)} ${clock.format(at)}`;
  }
}

function peek(entry) {
  scroller.querySelector("[data-local-peek]")?.removeAttribute("data-local-peek");
  entry?.setAttribute("data-local-peek", "");
}

function pushed() {
  const fresh = entries().filter((entry) => seqOf(entry) > newest);
  newest = Math.max(newest, ...fresh.map(seqOf));
  showTimes();
  for (const entry of fresh) entry.dataset.localFresh = "";
  setTimeout(() => fresh.forEach((entry) => delete entry.dataset.localFresh), 800);
  if (fresh.length && isCovered()) {
    unread.textContent = Number(unread.textContent) + fresh.length;
    unread.hidden = false;
    const roll = fresh.findLast((entry) => entry.matches(".rolled"));
    if (roll) peek(roll);
  }
  if (following) toEnd();
  else if (fresh.length) newer.hidden = false;
}

async function say(event) {
  event.preventDefault();
  const field = composer.elements.text;
  const text = field.value;
  if (!text.trim()) return;
  field.value = "";
  complain(field);
  toEnd();
  try {
    await give({ type: "say", text });
  } catch ({ detail }) {
    field.value = [text, field.value].filter(Boolean).join("\n");
    complain(field, detail);
  }
}

document.addEventListener("table:pushed", pushed);
document.addEventListener("table:tab", () => {
  peek(null);
  if (isCovered()) return;
  unread.textContent = "";
  unread.hidden = true;
  if (following) toEnd();
});

scroller.addEventListener("scroll", () => {
  if (isCovered()) return;
  following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
  if (following) newer.hidden = true;
});
new ResizeObserver(() => following && toEnd()).observe(scroller);
newer.addEventListener("click", toEnd);
document.querySelector("[data-dismiss-peek]").addEventListener("click", () => peek(null));

// Earlier entries arrive above, and what was being read stays where it is.
let fromEnd = null;
scroller.addEventListener("htmx:before:swap", () => {
  fromEnd = scroller.scrollHeight - scroller.scrollTop;
});
document.addEventListener("htmx:after:swap", () => {
  if (fromEnd === null) return;
  showTimes();
  scroller.scrollTop = scroller.scrollHeight - fromEnd;
  fromEnd = null;
});

composer.addEventListener("submit", say);
composer.addEventListener("keydown", (event) => {
  const isSend = event.key === "Enter" && !event.shiftKey && !event.isComposing;
  if (isSend && event.target.name === "text") say(event);
});

newest = Math.max(0, ...entries().map(seqOf));
pushed();
