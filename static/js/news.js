// Which entries have just arrived. The log, the captions and the sounds all listen here.

export const seqOf = (entry) => Number(entry.id.replace("entry-", ""));
export const entries = () => [...document.querySelectorAll("#entries .entry:not([hidden])")];

/** Whether a card is there, and has been neither undone nor withdrawn. */
export const stands = (entry) => Boolean(entry?.matches(":not(.undone, [hidden])"));

/** Whether what arrives now was missed while this page was not connected. */
export const isCatchingUp = () => !["live", "polling"].includes(document.getElementById("connection").dataset.state);

const listeners = [];

let newest = Math.max(0, ...entries().map(seqOf));

/**
 * Calls `listener(fresh, { late })` after each push that brings new entries, oldest first.
 * They are `late` if the page is catching up.
 */
export function onNews(listener) {
  listeners.push(listener);
}

document.addEventListener("table:pushed", () => {
  const fresh = entries().filter((entry) => seqOf(entry) > newest);
  if (!fresh.length) return;
  newest = Math.max(...fresh.map(seqOf));
  for (const listener of listeners) listener(fresh, { late: isCatchingUp() });
});
