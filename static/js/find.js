// Find anything. The server draws the results, and what can be done with the chosen one.

import { open } from "./controls.js";
import { searchLog, showEntry } from "./finder.js";
import { follow, once } from "./links.js";
import { focused } from "./live.js";
import { showTab } from "./tabs.js";

const PAUSE = 60;
const REGIONS = { side: ".side", board: ".stage", binder: "#binder", drawer: "#drawer" };

const dialog = document.getElementById("find");
const box = dialog.querySelector("input");
const [list, pane, status] = ["results", "chosen", "status"].map((part) => document.getElementById(`find-${part}`));
const turns = new Map();
let kind = "";
let listing = null; // Resolves once the list is that of the words in the box.
let showing = null; // Resolves once the pane is that of the chosen result.
let isPressedOutside = false;

const options = () => [...list.querySelectorAll("[role=option]")];
const chosen = () => list.querySelector("[aria-selected=true]");

/** Fills a part of the dialog. Resolves to false if something later has been asked for. */
async function fill(part, route, fields) {
  const turn = turns.set(part, {}).get(part);
  await new Promise((resolve) => setTimeout(resolve, PAUSE));
  if (turn !== turns.get(part)) return false;
  const query = new URLSearchParams({ as: focused("as"), q: box.value, kind, ...fields });
  const html = await fetch(`${location.pathname}${route}?${query}`)
    .then((response) => (response.ok ? response.text() : Promise.reject()))
    .catch(() => '<p class="empty" data-summary>The server cannot be reached.</p>');
  if (turn !== turns.get(part)) return false;
  part.innerHTML = html;
  return true;
}

function choose(option) {
  if (option && option === chosen()) return;
  for (const each of options()) each.ariaSelected = String(each === option);
  box.ariaExpanded = String(Boolean(option));
  box.setAttribute("aria-activedescendant", option?.id ?? "");
  showing = show(option);
}

async function show(option) {
  // Nothing may be done to the last result under the name of this one.
  pane.inert = true;
  turns.delete(pane);
  if (!option?.dataset.id) pane.replaceChildren();
  else if (await fill(pane, "find/chosen/", option.dataset)) pane.inert = false;
}

function search(limit = "", place = 0) {
  turns.delete(pane);
  listing = fill(list, "find/", { limit }).then((isFilled) => {
    if (!isFilled) return false;
    listing = null;
    status.textContent = list.querySelector("[data-summary]").textContent;
    choose(options()[place]);
    chosen()?.scrollIntoView({ block: "nearest" });
    return true;
  });
}

function begin(button) {
  kind = button.dataset.finds;
  box.placeholder = kind ? "Find in the log" : "Find anything";
  box.value = "";
  list.replaceChildren();
  choose();
  dialog.showModal();
  search();
}

function inSight(id) {
  const element = document.getElementById(id);
  return element?.offsetParent && element;
}

function pointOut(element) {
  element.dataset.localFound = "";
  element.scrollIntoView();
  if (!element.matches("textarea")) element.tabIndex = -1;
  element.focus({ preventScroll: true });
  setTimeout(() => delete element.dataset.localFound, 2500);
}

function go({ link, tab, focus, element, entry, address, log }) {
  if (address) return window.open(address, "_blank");
  if (log) return searchLog(box.value.trim());
  if (entry) return showEntry(entry, pointOut);
  if (link) follow(link);
  else open(focus ?? "");
  if (!link && (tab !== "board" || document.querySelector(".tabs").offsetParent)) showTab(tab);
  document.querySelector(REGIONS[tab]).focus();
  if (element) once(() => inSight(element), pointOut);
}

function take(option) {
  if (option.dataset.limit) search(option.dataset.limit, options().indexOf(option));
  else option.querySelector("button").click();
}

/** Enter may outrun the server. It then opens the best result, but does nothing unseen. */
async function enter() {
  const isEarly = Boolean(listing);
  if (isEarly && !(await listing)) return;
  if (dialog.open && chosen() && !(isEarly && chosen().dataset.kind === "offer")) take(chosen());
}

async function toButtons() {
  await listing;
  await showing;
  box.blur();
  (pane.querySelector("button") ?? dialog.lastElementChild).focus();
}

function step(by) {
  const all = options();
  choose(all.at((all.indexOf(chosen()) + by) % all.length));
  chosen()?.scrollIntoView({ block: "nearest" });
}

box.addEventListener("input", () => search());
box.addEventListener("keydown", (event) => {
  const keys = { ArrowDown: () => step(1), ArrowUp: () => step(-1), Enter: enter, Tab: toButtons };
  if (event.shiftKey || !keys[event.key]) return;
  event.preventDefault();
  keys[event.key]();
});

// The box keeps the focus, and a phone its keyboard, so that nothing moves under a tap.
list.addEventListener("mousedown", (event) => event.preventDefault());
list.addEventListener("pointermove", ({ target, pointerType, movementX, movementY }) => {
  const option = target.closest("[role=option]");
  if (option && pointerType === "mouse" && (movementX || movementY)) choose(option);
});

dialog.addEventListener("pointerdown", ({ x, y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  isPressedOutside = x < left || x > right || y < top || y > bottom;
});

dialog.addEventListener("click", ({ target }) => {
  const [button, option] = [target.closest("button"), target.closest("[role=option]")];
  if (button || (target === dialog && isPressedOutside)) dialog.close();
  if (button?.dataset.opens) go(JSON.parse(button.dataset.opens));
  if (button || !option) return;
  if (!target.closest(".choose")) return take(option);
  choose(option);
  box.blur();
});

dialog.addEventListener("keydown", (event) => {
  if (event.key !== "k" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  box.focus();
  box.select();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-finds]");
  if (button) begin(button);
});

if (navigator.userAgent.includes("Mac")) document.querySelector(".find-button span span").textContent = "⌘ K";
