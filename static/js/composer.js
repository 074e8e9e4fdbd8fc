// The message box: who speaks and to whom, saved rolls, and a draft that outlives the page.

import { act, complain, give } from "./controls.js";
import { allDrafts, discard, keep } from "./drafts.js";
import { earlierAnswer } from "./live.js";
import { toEnd } from "./log.js";
import { notify } from "./notices.js";
import { showReaders } from "./readers.js";

const FIELDS = ["text", "speaker", "listeners", "alias"];

const composer = document.getElementById("composer");
const long = document.getElementById("long-post");
// A post that has been sent is a draft of its own, with its `command`, until the server answers.
const drafts = allDrafts().filter((each) => "listeners" in each);
const draft = drafts.findLast((each) => !each.command) ?? {};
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

function written() {
  const typed = Object.fromEntries(fields().map(({ name, value }) => [name, value]));
  const to = composer.elements.listeners.selectedOptions[0]?.text ?? "To someone who has left";
  return { ...typed, label: `A post · ${to}`, typing: true };
}

function keepDraft() {
  showReaders(composer.elements.text.value, post);
  keep(Object.assign(draft, written()));
}

function fill(from) {
  for (const field of fields().filter(({ name }) => name in from)) {
    field.value = from[field.name];
    field.dataset.localEdit = "";
  }
}

function say(event) {
  event.preventDefault();
  const field = composer.elements.text;
  if (!field.value.trim()) return;
  try {
    const command = post(field.value);
    follow({ ...written(), command }, give(command));
  } catch ({ detail }) {
    complain(field, detail);
    return;
  }
  field.value = "";
  keepDraft();
  complain(field);
  toEnd();
}

function follow(sent, answer) {
  keep(Object.assign(sent, { typing: true }));
  answer.then(
    () => discard(sent),
    (refusal) => {
      keep(Object.assign(sent, { refusal }));
      takeBack(sent);
    },
  );
}

/** It comes back with its own readers, and never joins other words, which may have had others. */
function takeBack(sent) {
  const reason = sent.refusal?.detail ?? "";
  if (composer.elements.text.value.trim()) {
    notify(`A post of yours was not sent, and is kept in the binder. ${reason}`);
    return;
  }
  fill(sent);
  keepDraft();
  discard(sent);
  complain(composer, reason);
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

// The box holds one draft. Those of other tabs are listed in the binder.
draft.typing = true;
fill(draft);
for (const each of drafts) {
  if (each !== draft && !each.text) discard(each);
}
// A reloaded tab sends its unanswered posts again. A closed one cannot, so they come back.
for (const sent of drafts.filter((each) => each.command)) {
  const answer = earlierAnswer(sent.command);
  if (answer) follow(sent, answer);
  else takeBack(sent);
}
long.ariaPressed = String(composer.elements.text.value.includes("\n"));
showReaders(composer.elements.text.value, post);
