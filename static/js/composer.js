// The message box: who speaks and to whom, saved rolls, and a draft that outlives the page.

import { act, complain, give } from "./controls.js";
import { allDrafts, discard, keep } from "./drafts.js";
import { hasUnanswered } from "./live.js";
import { toEnd } from "./log.js";
import { showReaders } from "./readers.js";

const FIELDS = ["text", "speaker", "listeners", "alias"];

const composer = document.getElementById("composer");
const long = document.getElementById("long-post");
const drafts = allDrafts().filter((each) => "unanswered" in each);
const draft = drafts.at(-1) ?? { unanswered: [] };
const unanswered = new Set();
const fields = () => FIELDS.map((name) => composer.elements[name]).filter(Boolean);

// A choice that has gone from its list reads as empty. It must never fall back on "everyone".
function voice() {
  const { speaker, listeners, alias } = composer.elements;
  if (!speaker.value) throw { detail: "Choose whom to speak as." };
  if (!listeners.value) throw { detail: "Choose who is to hear this." };
  const who = { self: {}, alias: { alias: alias?.value } }[speaker.value] ?? { speaker: speaker.value };
  const whom = { all: {}, nearby: { nearby: true } }[listeners.value] ?? { to: [listeners.value] };
  return { ...who, ...whom };
}

const post = (text) => ({ type: "say", text, ...voice() });

function keepDraft() {
  showReaders(composer.elements.text.value, post);
  const typed = Object.fromEntries(fields().map(({ name, value }) => [name, value]));
  keep(Object.assign(draft, typed, { unanswered: [...unanswered] }));
}

async function say(event) {
  event.preventDefault();
  const field = composer.elements.text;
  const text = field.value;
  if (!text.trim()) return;
  field.value = "";
  unanswered.add(text);
  keepDraft();
  complain(field);
  toEnd();
  try {
    await give(post(text));
  } catch ({ detail }) {
    field.value = [text, field.value].filter(Boolean).join("\n");
    complain(field, detail);
  }
  unanswered.delete(text);
  keepDraft();
}

function rollSaved(notation) {
  try {
    act(post(/^\s*[/!]/.test(notation) ? notation : `/r ${notation}`));
    toEnd();
  } catch ({ detail }) {
    complain(composer, detail);
  }
}

composer.addEventListener("submit", say);
composer.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || event.target.name !== "text") return;
  const breaksLine = event.shiftKey || long.ariaPressed === "true";
  if (event.ctrlKey || event.metaKey || !breaksLine) say(event);
});

long.addEventListener("click", () => {
  long.ariaPressed = String(long.ariaPressed !== "true");
  composer.elements.text.enterKeyHint = long.ariaPressed === "true" ? "enter" : "send";
  composer.elements.text.focus();
});

document.addEventListener("input", ({ target }) => target.form === composer && keepDraft());
composer.addEventListener("input", () => complain(composer));
document.addEventListener("click", ({ target, detail: taps }) => {
  const saved = target.closest("[data-roll]");
  if (saved && taps < 2) rollSaved(saved.dataset.roll);
});

// A reloaded tab sends its unanswered posts again. A closed one cannot, so they return to the box.
for (const each of drafts) {
  if (!hasUnanswered()) each.text = [...each.unanswered, each.text].filter(Boolean).join("\n");
  if (each !== draft && !each.text) discard(each);
}
// The box holds one draft. Those of other tabs are listed under Notes.
Object.assign(draft, { label: "A post", typing: true });
for (const field of fields().filter(({ name }) => name in draft)) {
  field.value = draft[field.name];
  field.dataset.localEdit = "";
}
long.ariaPressed = String(Boolean(draft.text?.includes("\n")));
if (draft.unanswered.length) keepDraft();
else showReaders(composer.elements.text.value, post);
