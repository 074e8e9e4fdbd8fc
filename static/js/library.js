// Saving a thing to the host's library, and dropping an item from it into this campaign.

import { isOnItsWay } from "./autosave.js";
import { act } from "./controls.js";
import { allDrafts } from "./drafts.js";
import { api, request } from "./live.js";
import { confirm, notify } from "./notices.js";
import { showTab } from "./tabs.js";
import { showOutcome, showWarnings } from "./uploads.js";

const PAUSE = 50;
const LONGEST_WAIT = 8_000;
const TABS = { map: "board", rule_table: "drawer" };

const explain = ({ detail }) => notify(detail);
const sayItIsSaved = ({ name }) => notify(`“${name}” is in your library.`);

/** The tap that saves a sheet also leaves its last field, whose edit must arrive first. */
async function editsHaveArrived() {
  const isSending = () => allDrafts().some(isOnItsWay) || document.querySelector("[data-field][aria-busy]");
  for (let waited = 0; isSending(); waited += PAUSE) {
    if (waited > LONGEST_WAIT) throw { detail: "Your last edit is still on its way. Try again in a moment." };
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
  }
}

async function save(thing) {
  await editsHaveArrived();
  const send = (choice) => request("POST", api("library/"), { thing, if_taken: choice });
  const saved = await send("refuse").catch(async (refusal) => {
    if (refusal.code !== "conflict") throw refusal;
    return send((await confirm(refusal.detail, "Replace it", "Keep both")) ? "replace" : "keep_both");
  });
  if (saved.warnings.length) showWarnings(saved.warnings, "Saved. Things to check");
  if (!saved.earlier) return sayItIsSaved(saved);
  notify(`“${saved.name}” is updated in your library. The earlier one stays for 30 days.`, {
    label: "Keep both",
    take: () => request("POST", `/api/v1/library/${saved.earlier}/recover/`).then(sayItIsSaved, explain),
  });
}

async function drop(button) {
  try {
    const dropped = await request("POST", api(`library/${button.dataset.drop}/drop/`));
    if (!dropped.warnings.length) document.getElementById("dialog").close();
    if (dropped.kind in TABS) showTab(TABS[dropped.kind]);
    document.getElementById(`table-${dropped.id}`)?.scrollIntoView();
    showOutcome(document.getElementById("drop"), dropped);
    const undo = { label: "Undo", take: () => act({ type: "undo", seq: dropped.seq }) };
    if (dropped.seq) notify(`“${button.dataset.name}” is here.`, undo);
    else notify("This campaign has exactly that already.");
  } catch ({ detail }) {
    button.closest("li").querySelector(".field-error").textContent = detail;
  }
}

export async function saveOrDrop(button) {
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  await (button.dataset.save ? save(button.dataset.save).catch(explain) : drop(button));
  button.ariaBusy = null;
}
