// Moments: a title card, a creature's entrance or a picture handout takes the screen for a while.
//
// A log card holds each as a `<template data-moment>`. None of them ever takes the focus.

import { isTyping, letTapsThrough, onKeyboardWork } from "./attention.js";
import { onNews, stands } from "./news.js";

const LASTS = { title: 3_500, entrance: 4_000, picture: 15_000 };
const PER_LETTER = 40;
const MOST_WAITING = 3;

let waiting = [];
let current = null;

const isStillDue = ({ id }) => stands(document.getElementById(id));

const onShow = () => document.querySelector(".shown")?.id;

/** A picture stays long, so it makes way for a title card, an entrance, or whatever the GM shows next. */
function isInTheWay({ kind, over }) {
  const isOvertaken = waiting.some(({ template }) => template.dataset.moment !== "picture") || onShow() !== over;
  return kind === "picture" && isOvertaken;
}

function isOnShowAlready({ template }) {
  const picture = template.content.querySelector(".full-picture")?.getAttribute("src");
  return picture && picture === document.querySelector(".shown .full-picture")?.getAttribute("src");
}

function playNext() {
  current?.card.remove();
  clearTimeout(current?.timer);
  current = null;
  waiting = waiting.filter((each) => isStillDue(each) && !isOnShowAlready(each));
  if (!waiting.length || document.hidden) return;
  const { id, template } = waiting.shift();
  const card = document.importNode(template.content.firstElementChild, true);
  const letters = card.querySelector(".words")?.textContent.length ?? 0;
  const kind = template.dataset.moment;
  current = { id, card, kind, over: onShow(), timer: setTimeout(playNext, LASTS[kind] + PER_LETTER * letters) };
  // A screen reader has already read of it if the log is in view.
  if (!document.getElementById(id).getClientRects().length) card.setAttribute("role", "alert");
  if (isTyping()) card.dataset.compact = "";
  letTapsThrough(card);
  card.addEventListener("click", playNext);
  document.body.append(card);
}

onNews((fresh, { late }) => {
  const arrived = fresh.flatMap((entry) =>
    [...entry.querySelectorAll("[data-moment]")].map((template) => ({ id: entry.id, template })),
  );
  waiting = [...waiting, ...arrived].slice(late ? -1 : -MOST_WAITING);
  if (!current) playNext();
});

document.addEventListener("table:pushed", () => current && (!isStillDue(current) || isInTheWay(current)) && playNext());
document.addEventListener("visibilitychange", () => current || playNext());

// A compact card takes no taps, so a tap anywhere else puts it away.
document.addEventListener("pointerdown", () => current?.card.matches("[data-compact]:not([data-local-arriving])") && playNext());

onKeyboardWork(() => current?.card.setAttribute("data-compact", ""));

addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || !current || document.querySelector("dialog[open]")) return;
    event.stopImmediatePropagation();
    playNext();
  },
  { capture: true },
);
