// Text that the server has not acknowledged, kept in this browser under the seat that typed it.
//
// A draft is `{field, label, text}` and whatever else its field needs. Each page writes under keys
// of its own, so two tabs never write over each other. A new page reads them all, since it cannot
// tell which of the others are still open.

import { forget, keysStarting, recall, remember } from "./storage.js";

const { dataset } = document.body;
// Under View as, the page bears the seat of whoever is being watched.
const isOwnSeat = !("viewingAs" in dataset);
const ofThisSeat = `draft:${dataset.seat}`;
const newName = () => Math.random().toString(36).slice(2);
const ofThisTab = recall(ofThisSeat, () => sessionStorage) ?? `${ofThisSeat}:${newName()}`;
// A duplicated tab has the same name, so its pages need their own as well.
const ofThisPage = `${ofThisTab}:${newName()}`;
remember(ofThisSeat, ofThisTab, () => sessionStorage);

const rank = ([draft, key]) => (key.startsWith(ofThisTab) ? Date.now() : draft.at);

/** Each draft with the key that it is stored under: oldest first, and this tab's own last. */
const keys = new Map(
  (isOwnSeat ? keysStarting(ofThisSeat) : [])
    .map((key) => [recall(key), key])
    .filter(([draft]) => draft)
    .sort((one, other) => rank(one) - rank(other)),
);
let made = 0;

export const allDrafts = () => [...keys.keys()];
export const draftOf = (field) => allDrafts().findLast((draft) => draft.field === field);
export const isKept = (draft) => keys.has(draft);
const isFromThisPage = (draft) => keys.get(draft)?.startsWith(ofThisPage) ?? false;

/** Stores a new or changed draft. One from another page becomes this page's. */
export function keep(draft) {
  const inherited = !isFromThisPage(draft) && keys.get(draft);
  if (!isFromThisPage(draft)) keys.set(draft, `${ofThisPage}:${made++}`);
  draft.at = Date.now();
  if (isOwnSeat && remember(keys.get(draft), draft) && inherited) forget(inherited);
  changed();
}

export function discard(draft) {
  if (keys.has(draft)) forget(keys.get(draft));
  keys.delete(draft);
  changed();
}

const changed = () => document.dispatchEvent(new Event("table:drafts"));

// Another tab has saved a draft, typed on in it or thrown it away. That changes nothing in the tab
// where it was typed, and ends the copies in any others. A copy stays if its text is the same, since
// that may be the last write of the page before a reload, which is no longer there to finish the save.
addEventListener("storage", ({ key }) => {
  const draft = allDrafts().find((each) => keys.get(each) === key);
  if (!draft) return;
  if (isFromThisPage(draft)) remember(key, draft);
  else if (recall(key)?.text !== draft.text && keys.delete(draft)) changed();
});
