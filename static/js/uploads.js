// Sending a file that is chosen or dropped, with its progress, and showing what came of it.

import { complain, open } from "./controls.js";
import { api } from "./live.js";
import { notify, showDialog } from "./notices.js";
import { sendFile } from "./sending.js";

const drop = document.getElementById("drop");

function showWarnings(warnings) {
  const items = warnings.map((text) => Object.assign(document.createElement("li"), { textContent: text }));
  showDialog("warnings").querySelector("ul").append(...items);
}

/** `data-then`, or `data-then-KIND`, is what to open afterwards, with `@` for the id of what was made. */
async function upload(source, file, refuse) {
  const route = api(source.dataset.upload);
  const thens = source.cloneNode(); // The push may redraw the control first.
  try {
    const answer = await sendFile(route, document.body.dataset.csrf, file, source.closest(".upload, .drop"));
    const then = thens.dataset.then ?? thens.getAttribute(`data-then-${answer.kind}`);
    source.dispatchEvent(new CustomEvent("upload:done", { bubbles: true, detail: answer }));
    if (then) open(then.replace("@", answer.id));
    if (answer.warnings?.length) showWarnings(answer.warnings);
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

// A file dropped on an upload button is that button's. Anywhere else, the server works out what it is.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    const { types, files } = event.dataTransfer;
    if (!types.includes("Files")) return;
    event.preventDefault();
    const input = event.target.closest?.(".upload")?.querySelector("input");
    drop?.classList.toggle("dragged", type === "dragover" && !input);
    if (type !== "drop") return;
    if (files.length !== 1) notify("Drop one file at a time.");
    else if (input) choose(input, files[0]);
    else if (drop) upload(drop, files[0], notify);
  });
}
