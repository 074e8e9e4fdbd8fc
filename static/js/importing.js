// Importing any number of files: first a preview of what each becomes, and then one entry.

import { act, complain } from "./controls.js";
import { api, newKey } from "./live.js";
import { notify } from "./notices.js";
import { sendFiles } from "./sending.js";
import { showOutcome } from "./uploads.js";

const MOST_FILES = 100;
const ENOUGH_OF_A_PICTURE = 4096;

const { campaign, csrf } = document.body.dataset;
const [drop, dialog, body] = ["drop", "dialog", "dialog-body"].map((id) => document.getElementById(id));

/** A preview only notes that a picture is there, so a picture travels whole just once. */
const abridged = (file) =>
  /^image\/(png|jpeg|webp|gif)$/.test(file.type) ? new File([file.slice(0, ENOUGH_OF_A_PICTURE)], file.name) : file;

export async function preview(files) {
  if (files.length > MOST_FILES) return notify(`Import at most ${MOST_FILES} files at once, or zip them.`);
  try {
    body.innerHTML = (await sendFiles(`/c/${campaign}/import/`, csrf, files.map(abridged), drop)).html;
  } catch (reason) {
    return notify(reason);
  }
  const [form, key] = [body.firstElementChild, newKey()];
  form.addEventListener("submit", (event) => {
    if (event.submitter?.formMethod === "dialog") return;
    event.preventDefault();
    const places = [...form.querySelectorAll(":checked")].flatMap((box) => box.value.split(" "));
    if (!form.ariaBusy) bringIn(form, places.map((place) => files[place]), key);
  });
  if (!dialog.open) dialog.showModal();
  form.querySelector("button").focus({ preventScroll: true });
}

async function bringIn(form, files, key) {
  complain(form, files.length ? "" : "Tick a file to import it.");
  if (!files.length) return;
  form.ariaBusy = "true";
  try {
    const answer = await sendFiles(api("import/"), csrf, files, form, key);
    if (form.isConnected) dialog.close();
    showOutcome(drop, { ...answer, warnings: answer.warnings.slice(0, answer.unforeseen) });
    const undo = () => act({ type: "undo", seq: answer.seq });
    notify(`Imported ${answer.summary || "the file"}.`, answer.seq && { label: "Undo", take: undo });
  } catch (reason) {
    if (form.isConnected && dialog.open) complain(form, reason);
    else notify(reason);
  }
  form.ariaBusy = null;
}
