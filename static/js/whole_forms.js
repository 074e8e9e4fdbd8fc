// Forms that are sent as one command, and are kept until then as one draft.

import { give, open } from "./controls.js";
import { discard, draftOf, keep } from "./drafts.js";
import { api, request } from "./live.js";
import { release } from "./swap.js";

const fieldsIn = (place) => [...place.querySelectorAll(":is(input, select, textarea)[name]")];
const valueKey = (field) => (field.type === "checkbox" ? "checked" : "value");
const typedIn = (form) => JSON.parse(draftOf(form.dataset.whole)?.text ?? "{}");
const refuse = (form, reason) => (form.querySelector("[data-refused]").textContent = reason);
let isSending = false;

/** Notes what some fields hold. With `forget`, they go back to what the server drew. */
function note(form, fields, forget) {
  const [typed, draft] = [typedIn(form), draftOf(form.dataset.whole) ?? { field: form.dataset.whole }];
  for (const field of fields) typed[field.name] = forget ? undefined : field[valueKey(field)];
  draft.text = JSON.stringify(typed);
  (draft.text === "{}" ? discard : keep)(draft);
}

/** A field such as `attacks.2.dice` belongs to one item of a list. Empty items are left out. */
function commandOf(form, button) {
  const command = JSON.parse(button.dataset.sends);
  const items = {};
  for (const field of fieldsIn(form)) {
    const [[name, place, key], value] = [field.name.split("."), field[valueKey(field)]];
    if (!value || !(name in command)) continue;
    if (!key) command[name] = value;
    else if (items[place]) items[place][key] = value;
    else if (!field.hidden) command[name].push((items[place] = { [key]: value }));
  }
  return command;
}

async function forecast(form) {
  const command = commandOf(form, form.querySelector(".primary"));
  const asked = JSON.stringify(command);
  if (form.asked === asked) return;
  form.asked = asked;
  refuse(form, "");
  const asWarning = ({ detail }) => ({ warning: detail });
  const preview = form.checkValidity() ? await request("POST", api("preview/"), command).catch(asWarning) : {};
  if (form.asked !== asked) return;
  for (const place of form.querySelectorAll("[data-preview]")) place.textContent = preview[place.dataset.preview] ?? "";
}

function show() {
  for (const form of document.querySelectorAll("[data-whole]")) {
    const typed = typedIn(form);
    for (const field of fieldsIn(form)) {
      const [key, value] = [valueKey(field), typed[field.name]];
      if (value === undefined) release(field);
      else if (field[key] !== value) field[key] = value;
      field.toggleAttribute("data-local-edit", value !== undefined);
      if (field.name !== "portrait") continue;
      const picture = form.querySelector("img");
      picture.hidden = !field.value;
      if (field.value) picture.src = `portraits/${field.value}/`;
    }
    forecast(form);
  }
}

const listen = (type, react) =>
  document.addEventListener(type, (event) => {
    const form = event.target.closest("[data-whole]");
    if (form) react(form, event);
  });

listen("input", (form, { target }) => target.name && note(form, [target]));
listen("reset", (form) => note(form, fieldsIn(form), true));

listen("upload:done", (form, { detail }) => {
  form.elements.portrait.value = detail.portrait;
  note(form, [form.elements.portrait]);
});

listen("click", (form, { target }) => {
  const part = target.closest("[data-clears]")?.closest("[data-part]");
  if (!part) return;
  for (const field of fieldsIn(part)) field[valueKey(field)] = "";
  note(form, fieldsIn(part));
});

listen("submit", async (form, event) => {
  event.preventDefault();
  if (isSending) return;
  isSending = true;
  const [command, { then }] = [commandOf(form, event.submitter), form.dataset];
  try {
    if (form.querySelector(".progress:not([hidden])")) throw { detail: "Wait for the picture to arrive." };
    const { about } = await give(command);
    note(form, fieldsIn(form).filter(({ name }) => name.split(".")[0] in command), true);
    if (then) open(then.replace("@", about));
    form.closest("dialog")?.close();
  } catch ({ detail }) {
    refuse(form, detail);
  }
  isSending = false;
});

for (const type of ["table:drafts", "table:pushed", "htmx:after:swap"]) document.addEventListener(type, show);
show();
