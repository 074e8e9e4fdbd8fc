// Sends drafts to the server: a long text while it is typed, and any other once its field is left.

import { give, placed } from "./controls.js";
import { allDrafts, isKept } from "./drafts.js";
import { request } from "./live.js";
import { notify } from "./notices.js";
import { draftIn, fieldOf, update } from "./typing.js";

const SAVE_EVERY = 1_500;

const sending = new Set();
let timer = null;

/** Whether it will be saved with nothing more being asked of its writer. */
export function isOnItsWay(draft) {
  if (!draft.target || draft.refusal) return false;
  return Boolean(draft.left || draft.sent || (draft.target.isLong && !draft.held));
}

async function deliver(draft) {
  const { path, command, patch } = draft.target;
  const { text, unfinished } = draft.sent;
  if (patch) {
    await request("PATCH", patch, placed(path, text));
    // Over REST, the answer can come before the push.
    if (fieldOf(draft)) fieldOf(draft).defaultValue = text;
  } else {
    const typed = { field: path, was: draft.was, unfinished, continues: Boolean(draft.continues) };
    await give({ ...JSON.parse(command), ...placed(path, text), typed });
  }
}

async function save(draft) {
  if (sending.has(draft) || !isKept(draft)) return;
  sending.add(draft);
  // What an earlier page sent may have arrived. It goes again first, so that `was` is right after it.
  update(draft, { sent: draft.sent ?? { text: draft.text, unfinished: !draft.left } });
  const outcome = await deliver(draft).then(
    () => ({ was: draft.sent.text, continues: true }),
    (refusal) => (refusal.code === "unfinished" ? { held: true } : { refusal }),
  );
  sending.delete(draft);
  update(draft, { ...outcome, sent: null });
  if (outcome.refusal && !fieldOf(draft)?.offsetParent) {
    notify(`${outcome.refusal.detail} What you typed is kept in the binder.`);
  }
}

function saveAll() {
  clearTimeout(timer);
  timer = null;
  allDrafts().filter(isOnItsWay).forEach(save);
}

function schedule() {
  const due = allDrafts().filter(isOnItsWay);
  due.filter((draft) => draft.left).forEach(save);
  if (due.length) timer ??= setTimeout(saveAll, SAVE_EVERY);
}

/** Two people's saves in turn would fill the log, so the rest waits until the field is left. */
function noticeOthers() {
  const field = document.activeElement;
  const draft = draftIn(field);
  if (!draft?.target || !draft.typing || draft.crossed) return;
  if ([draft.was, draft.sent?.text].some((own) => own?.trim() === field.defaultValue.trim())) return;
  update(draft, { held: true, crossed: true });
  notify("Someone has changed this while you were typing. You will see their text when you leave the field.");
}

document.addEventListener("table:drafts", schedule);
document.addEventListener("table:pushed", noticeOthers);
// A phone may end a page that is out of sight.
document.addEventListener("visibilitychange", saveAll);
schedule();
