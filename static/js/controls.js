// Turns taps, forms and edited fields into commands. What they mean is the server's business.

import { api, focused, refocus, request } from "./live.js";
import { confirm, notify } from "./notices.js";
import { sendCarefully } from "./reveals.js";
import { release } from "./swap.js";
import { draftIn, fieldOf, isText, update } from "./typing.js";

const DOUBLE_TAP = 400;
const LARGEST = 1_000_000;

const { campaign, csrf } = document.body.dataset;
const dialog = document.getElementById("dialog");
const unanswered = new Set();
let lastTap = null;
let pressed = null;
let clicked = null;

/** Sends a command that has no field of its own to show a refusal beside. */
export async function act(command, { careful = false } = {}) {
  const text = JSON.stringify(command);
  if (unanswered.has(text)) return null;
  unanswered.add(text);
  try {
    const { warning } = careful ? await preview(command, "?careful=true") : {};
    return warning && !(await confirm(warning, "Go ahead")) ? null : await give(command, warning);
  } catch (refusal) {
    explain(refusal);
    return null;
  } finally {
    unanswered.delete(text);
  }
}

function explain({ detail, offers: [remedy] = [] }) {
  notify(detail, remedy && { label: remedy.label, take: () => act(remedy.command) });
}

export async function give(command, warned) {
  if ("viewingAs" in document.body.dataset) throw { detail: "Go back to your own view to act." };
  if (new Blob([JSON.stringify(command)]).size > LARGEST) throw { detail: "That is over 1 MB." };
  return sendCarefully(command, warned);
}

/** Shows a refusal beside the field or form that caused it. With no text, clears it. */
export function complain(control, text = "") {
  const place = control.closest("form") ?? control.closest(".field");
  place.querySelector(".field-error").textContent = text;
}

const preview = (command, query = "") => request("POST", api(`preview/${query}`), command);

// On a fast network the first tap is answered, and the button redrawn, before the second lands.
function isDoubleTap(event, button) {
  const last = lastTap;
  const tap = { at: event.timeStamp, x: event.clientX, y: event.clientY, button };
  const samePlace = last && event.detail > 0 && Math.hypot(tap.x - last.x, tap.y - last.y) < 12;
  if (last && tap.at - last.at < DOUBLE_TAP && (samePlace || last.button === button)) return true;
  lastTap = tap;
  return false;
}

/** `data-then` is what to open afterwards, with `@` for the id of whatever was made. */
function follow(source, ack) {
  if (ack && source?.dataset.then) open(source.dataset.then.replace("@", ack.about ?? ""));
}

export function open(query) {
  const changes = Object.fromEntries(new URLSearchParams(query));
  if ("sheet" in changes) document.dispatchEvent(new Event("table:sheet"));
  if ("page" in changes) document.dispatchEvent(new Event("table:page"));
  // Each page is a step in the browser's history, so that Back retraces a link.
  if ("page" in changes && changes.page !== focused("page")) history.pushState(null, "");
  // Whatever was being done with the last page does not carry over to the next.
  refocus("page" in changes ? { writing: "", step: "", skipped: "", linked: "", ...changes } : changes);
}

async function tapped(button) {
  button.setAttribute("aria-busy", "true");
  const source = { dataset: { ...button.dataset } }; // The push may redraw the button first.
  follow(source, await act(JSON.parse(button.dataset.command), { careful: "careful" in button.dataset }));
  button.removeAttribute("aria-busy");
}

function ask(button) {
  const query = new URLSearchParams(location.search);
  query.set("command", button.dataset.ask);
  query.set("for", button.dataset.for);
  query.set("then", button.dataset.then ?? "");
  htmx.ajax("GET", `/c/${campaign}/ask/?${query}`, { target: "#dialog-body" });
}

async function remove(button) {
  if (!(await confirm(button.dataset.question, button.textContent))) return;
  request("DELETE", button.dataset.delete).catch(({ detail }) => notify(detail));
}

function step(button) {
  const input = button.parentElement.querySelector("input");
  input.stepUp(Number(button.dataset.step));
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Does what the data attributes of a button, or of a shape on the board, ask for. */
export function press(button, event) {
  const data = button?.dataset ?? {};
  button?.closest(".menu")?.removeAttribute("open");
  if (data.refusal) notify(data.refusal);
  else if (data.command) (!("repeats" in data) && isDoubleTap(event, button)) || tapped(button);
  else if (data.ask) ask(button);
  else if (data.focus) open(data.focus);
  else if (data.delete) remove(button);
  else if (data.step) step(button);
}

// A drag that selects text and ends outside a menu or dialog is a click on what holds them both.
document.addEventListener("pointerdown", ({ target }) => (pressed = target), true);

// The second tap of a pair must not fall on whatever the first has opened, such as a page's Run it.
function ignoreStrayTap(event) {
  const [first, second] = [clicked, event.target.closest("button, a, dialog")];
  clicked = second;
  if (event.detail !== 2 || !first || !second || first === second || "repeats" in second.dataset) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("click", ignoreStrayTap, true);

document.addEventListener("click", (event) => {
  const start = event.detail ? pressed : event.target;
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(event.target) && !menu.contains(start)) menu.open = false;
  }
  press(event.target.closest("button"), event);
});

// Fields save one at a time, as they are left. Those that hold text are saved by autosave.js.

function valueOf(field) {
  if (field.dataset.type === "choices") {
    return [...field.closest("fieldset, form").querySelectorAll("input:checked")].map((box) => box.value);
  }
  if (field.type === "checkbox") return field.checked;
  if (field.validity.badInput) throw { detail: "That is not a number." };
  if (field.type === "number") return field.value === "" ? null : Number(field.value);
  if (field.dataset.type === "faces") return facesIn(field.value);
  return field.options && field.value === "" ? null : field.value;
}

function facesIn(text) {
  const faces = /^[1-6]+$/.test(text) ? [...text] : text.split(/[\s,.]+/).filter(Boolean);
  if (faces.some(isNaN)) throw { detail: "Faces are numbers, such as 6 1 3." };
  return faces.length ? faces.map(Number) : null;
}

/** A value at a path such as `changes.notes`, as nested objects. */
export const placed = (path, value) => path.split(".").reduceRight((inner, name) => ({ [name]: inner }), value);

async function save(field) {
  const typed = field.value;
  field.setAttribute("aria-busy", "true");
  try {
    const change = placed(field.dataset.field, valueOf(field));
    if (field.dataset.patch) {
      await request("PATCH", field.dataset.patch, change);
      delete field.dataset.localEdit;
    } else {
      await give({ ...JSON.parse(field.dataset.command), ...change });
      if (field.value === typed) release(field);
    }
    complain(field);
  } catch ({ detail }) {
    complain(field, detail);
    if (field.type === "checkbox") release(field);
  }
  field.removeAttribute("aria-busy");
}

document.addEventListener("change", ({ target }) => {
  if (target.dataset.field && !isText(target)) save(target);
});

// Typing that ends where it began saves nothing, and must not hide a newer value for good.
document.addEventListener("focusout", ({ target }) => {
  if (!target.dataset.field || isText(target) || target.ariaBusy) return;
  if (!target.closest(".field").querySelector(".field-error").textContent) release(target);
});

// Forms lay their fields over an offer's command.

function commandOf(form) {
  const command = JSON.parse(form.dataset.command);
  for (const field of form.querySelectorAll("[name]")) {
    const value = "optional" in field.dataset && !valueOf(field).length ? null : valueOf(field);
    const [name, inner] = field.name.split(".");
    if (inner) command[name][inner] = value;
    else if (value === null) delete command[name];
    else command[name] = value;
    if (draftIn(field) && field.defaultValue) command.typed = { field: field.name, was: draftIn(field).was };
  }
  return command;
}

const draftsIn = (place) => [...place.querySelectorAll("[name]")].map(draftIn).filter(Boolean);

/** Sends a form with `sender`. Its drafts last until the server has their text. */
async function submit(form, sender) {
  const sent = draftsIn(form).map((draft) => [draft, draft.text]);
  const ack = await sender(commandOf(form));
  for (const [draft, text] of ack ? sent : []) {
    if (fieldOf(draft)?.defaultValue) fieldOf(draft).defaultValue = text;
    update(draft, { was: text, typing: false });
  }
  return ack;
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.command) return;
  event.preventDefault();
  if (!dialog.contains(form)) return submit(form, act);
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  try {
    const warned = form.querySelector("[data-preview=warning]")?.textContent;
    follow(form, await submit(form, (command) => give(command, warned)));
    // A post's other parts may have been edited too.
    const unsaved = form.querySelector("[name]") && draftsIn(dialog).map(fieldOf).find((field) => field.form !== form);
    if (unsaved) unsaved.focus();
    else dialog.close();
    complain(form);
  } catch ({ detail }) {
    complain(form, detail);
  }
  form.ariaBusy = null;
});

document.addEventListener("input", async ({ target: { form } }) => {
  if (!form || !("previews" in form.dataset)) return;
  try {
    const command = commandOf(form);
    const forecast = await preview(command);
    if (JSON.stringify(command) !== JSON.stringify(commandOf(form))) return;
    for (const place of form.querySelectorAll("[data-preview]")) {
      place.textContent = forecast[place.dataset.preview];
    }
    complain(form);
  } catch ({ detail }) {
    complain(form, detail);
  }
});

// Dialogs and earlier log entries are fetched by htmx.

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  ctx.request.headers["X-CSRFToken"] = csrf;
});

document.addEventListener("htmx:before:swap", (event) => {
  const { response, text } = event.detail.ctx;
  if (!(response?.status >= 400)) return;
  event.preventDefault();
  explain(text.startsWith("{") ? JSON.parse(text) : { detail: "The server cannot be reached." });
});

document.addEventListener("htmx:error", () => notify("The server cannot be reached."));

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.target?.id === "dialog-body" && !dialog.open) dialog.showModal();
});

dialog.addEventListener("click", ({ target }) => target === dialog && pressed === dialog && dialog.close());
