// Sending a file that is chosen or dropped, with its progress, and showing what came of it.

import { complain, open } from "./controls.js";
import { api } from "./live.js";
import { notify, showDialog } from "./notices.js";
import { sendFiles } from "./sending.js";

const drop = document.getElementById("drop");

export function showWarnings(warnings, title) {
  const body = showDialog("warnings");
  if (title) body.querySelector("h2").textContent = title;
  const items = warnings.map((text) => Object.assign(document.createElement("li"), { textContent: text }));
  body.querySelector("ul").append(...items);
}

// A browser saves a download without showing its headers, so they are asked for beside it.
document.addEventListener("click", async ({ target }) => {
  const link = target.closest("a[data-warns]");
  const answer = link && (await fetch(link.href, { method: "HEAD" }).catch(() => null));
  const warnings = answer?.headers.get("Bulkhead-Warnings");
  if (warnings) showWarnings(JSON.parse(warnings), "Exported. Things to check");
});

/** `data-then`, or `data-then-KIND`, is what to open afterwards, with `@` for the id of what was made. */
export function showOutcome(source, answer) {
  const then = source.dataset.then ?? source.getAttribute(`data-then-${answer.kind}`);
  if (then) open(then.replace("@", answer.id));
  if (answer.warnings?.length) showWarnings(answer.warnings);
}

/** A page's picture goes under the line that the caret is in. The field is left, so that it is saved first. */
function placeInPage(source) {
  const text = source.closest("[data-takes-pictures]")?.querySelector("textarea");
  text?.blur();
  return text?.selectionStart ? `?after_line=${text.value.slice(0, text.selectionStart).split("\n").length}` : "";
}

async function upload(source, file, refuse) {
  const route = api(source.dataset.upload) + placeInPage(source);
  const thens = source.cloneNode(); // The push may redraw the control first.
  try {
    const answer = await sendFiles(route, document.body.dataset.csrf, [file], source.closest(".upload"));
    source.dispatchEvent(new CustomEvent("upload:done", { bubbles: true, detail: answer }));
    showOutcome(thens, answer);
  } catch (reason) {
    refuse(reason);
  }
}

async function choose(input, file) {
  complain(input);
  await upload(input, file, (reason) => complain(input, reason));
  input.value = "";
}

document.addEventListener("change", ({ target: input }) => {
  if (input.dataset.upload && input.files.length) choose(input, input.files[0]);
});

/** The upload button that a drop or a paste is for: the one under it, or that of a page being written. */
function buttonFor(target, items) {
  const files = [...items].filter(({ kind }) => kind === "file");
  const isPicture = files.length === 1 && files[0].type.startsWith("image/");
  const place = target.closest?.(isPicture ? ".upload, [data-takes-pictures]" : ".upload");
  return place?.querySelector("[data-upload]");
}

// Words copied from an office program come with a picture of themselves.
document.addEventListener("paste", (event) => {
  const { types, files, items } = event.clipboardData;
  const input = files.length && !types.includes("text/plain") && buttonFor(event.target, items);
  if (!input) return;
  event.preventDefault();
  choose(input, files[0]);
});

// One file dropped on an upload button is that button's. Otherwise, the server works out what they are.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    const { types, files, items } = event.dataTransfer;
    if (!types.includes("Files")) return;
    event.preventDefault();
    const input = buttonFor(event.target, items);
    drop?.classList.toggle("dragged", type === "dragover" && !input);
    if (type !== "drop") return;
    if ([...items].some((item) => item.webkitGetAsEntry()?.isDirectory)) notify("Zip the folder, and drop the zip.");
    else if (input && files.length === 1) choose(input, files[0]);
    else if (files.length) drop?.dispatchEvent(new CustomEvent("files:dropped", { detail: [...files] }));
  });
}
