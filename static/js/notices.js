// Telling the person something, and asking them yes or no.

const SHOWN_FOR = 7000;

/** Shows a passing message, with an optional button: `{label, take}`. */
export function notify(text, action) {
  const notice = document.createElement("div");
  notice.className = "notice";
  notice.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (action) {
    const button = Object.assign(document.createElement("button"), { textContent: action.label });
    button.addEventListener("click", action.take);
    notice.append(button);
  }
  notice.addEventListener("click", () => notice.remove());
  document.getElementById("notices").replaceChildren(notice);
  setTimeout(() => notice.remove(), action ? SHOWN_FOR * 3 : SHOWN_FOR);
}

/** Resolves to whether the person agreed. */
export function confirm(text, yes, no = "Cancel") {
  const dialog = document.getElementById("question");
  dialog.querySelector("p").textContent = text;
  dialog.querySelector("[value=yes]").textContent = yes;
  dialog.querySelector("[value=no]").textContent = no;
  dialog.returnValue = "no";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** Opens the dialog on a copy of a `<template>`, and returns the element that holds it. */
export function showDialog(template) {
  const [dialog, body] = ["dialog", "dialog-body"].map((id) => document.getElementById(id));
  body.replaceChildren(document.getElementById(template).content.cloneNode(true));
  if (!dialog.open) dialog.showModal();
  return body;
}
