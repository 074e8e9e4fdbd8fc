// Captions: what is said comes to you over any tab, one at a time.
//
// A part of a log card asks for one with `data-caption`, which holds its heading, and `data-look`.
// The part is words that the card shows, or a `<template>`.

import { onNews, stands } from "./news.js";

const TO_NOTICE = 1_800;
const PER_LETTER = 50;
const LONGEST = 14_000;
const LINGER = 5_000; // A caption stays this much longer if no other is waiting.
const TICK = 250;
const MOST_WAITING = 4;
const MOST_PAGES = 8; // Of one caption on the display, while another is waiting.

const region = document.getElementById("captions");
const blank = region.querySelector("template").content.firstElementChild;

/** Each is kept as a card's id and a place in it, since a push may replace the card's parts. */
let waiting = [];
let current = null;

const partsOf = (entry) => [...entry.querySelectorAll("[data-caption]")];
const isPersonal = ({ dataset }) => ["private", "harm"].includes(dataset.look);
const isOwnDoing = (part) => part.matches("[data-sent] :not([data-look=harm])");

/** The part of the log that a caption repeats, unless it has been deleted or undone. */
function sourceOf({ id, place }) {
  const entry = document.getElementById(id);
  return stands(entry) ? partsOf(entry)[place] : undefined;
}

/** A phone keeps one's own result in sight. That is enough, though dice can crowd out all but a verdict. */
function isOnScreenAlready(part) {
  const result = part.matches("[data-look=harm], [data-look=notice]") && part.closest("[data-local-peek]");
  if (!result || (result.matches(".rolled") && !part.matches("[data-of-roll]"))) return false;
  return result.getClientRects().length > 0 && !document.querySelector(".shown:not([data-local-aside])");
}

const wordsOf = (source) => (source.content ? source : source.querySelector(".words, .written"));

function draw(source) {
  const { box } = current;
  const words = (source.content ?? wordsOf(source)).cloneNode(true);
  current.drawn = wordsOf(source).innerHTML;
  box.className = `caption ${source.dataset.colour ?? ""}`;
  box.dataset.look = source.dataset.look;
  box.querySelector(".label").textContent = source.dataset.caption;
  box.querySelector(".words").replaceChildren(...words.childNodes);
  current.left = Math.min(TO_NOTICE + PER_LETTER * box.querySelector(".words").textContent.trim().length, LONGEST);
}

function offerTheRest() {
  if (!current || current.box.matches("[data-whole]")) return;
  const words = current.box.querySelector(".words");
  current.box.querySelector(".read-on").hidden = words.scrollHeight <= words.clientHeight + 1;
}

function showNext() {
  current?.box.remove();
  clearInterval(current?.timer);
  current = null;
  waiting = waiting.filter((each) => sourceOf(each) && !isOnScreenAlready(sourceOf(each)));
  if (!waiting.length) return;
  current = { ...waiting.shift(), box: blank.cloneNode(true), timer: setInterval(tick, TICK) };
  const source = sourceOf(current);
  // A screen reader has already read it out if the log is in view.
  region.setAttribute("aria-live", source.closest(".entry").getClientRects().length ? "off" : "polite");
  draw(source);
  region.append(current.box);
  offerTheRest();
}

/** The display turns a long caption's pages, and its time runs only on the last. */
function hasPagesToGo() {
  const { scrollTop, clientHeight, scrollHeight } = current.box.querySelector(".words");
  const end = waiting.length ? Math.min(scrollHeight, MOST_PAGES * clientHeight) : scrollHeight;
  return "display" in document.body.dataset && scrollTop + 1.2 * clientHeight < end;
}

function tick() {
  const { box } = current;
  const isPointedAt = box.matches(":hover") && matchMedia("(hover: hover)").matches;
  const isCovered = document.hidden || document.querySelector(".moment:not([data-compact])");
  if (isCovered || isPointedAt || box.matches("[data-whole], :focus-within") || hasPagesToGo()) return;
  current.left -= TICK;
  if (current.left <= (waiting.length ? 0 : -LINGER)) showNext();
}

/** What is meant for this person alone goes first. Of the rest, a flood leaves only the latest, and a cue's readings. */
function enqueue(parts, room) {
  const all = [...waiting, ...parts];
  const personal = all.filter((each) => each.personal).slice(-MOST_WAITING);
  const rest = all.filter((each) => !each.personal);
  waiting = [...personal, ...rest.filter((each, place) => each.reading || place >= rest.length - room)];
}

onNews((fresh, { late }) => {
  const parts = fresh.flatMap((entry) => {
    const reading = !late && entry.querySelectorAll(".said:not(.private)").length > 1;
    return partsOf(entry).flatMap((part, place) => (isOwnDoing(part) ? [] : { id: entry.id, place, reading, personal: isPersonal(part) }));
  });
  enqueue(parts, late ? 1 : MOST_WAITING);
  // The other listeners decide first which results stay in sight.
  if (!current) queueMicrotask(() => current || showNext());
  else if (parts.some((each) => each.personal) && !current.personal) current.left = Math.min(current.left, TO_NOTICE);
});

document.addEventListener("table:pushed", () => {
  if (!current) return;
  const source = sourceOf(current);
  if (!source) showNext();
  else if (wordsOf(source).innerHTML !== current.drawn) {
    draw(source);
    offerTheRest();
  }
});

// A phone gives a caption fewer lines when other cards arrive.
new ResizeObserver(() => requestAnimationFrame(offerTheRest)).observe(region);

function readOn() {
  const abridged = sourceOf(current).querySelector(".show-whole");
  if (abridged) return abridged.click();
  current.box.dataset.whole = "";
  current.box.querySelector(".read-on").hidden = true;
  Object.assign(current.box.querySelector(".words"), { tabIndex: 0 }).focus();
}

region.addEventListener("click", ({ target }) => {
  if (target.closest(".read-on")) readOn();
  else if (target.closest("button")) showNext();
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && current && !document.querySelector("dialog[open]")) showNext();
});
