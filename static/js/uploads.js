// Sending a file that is chosen or dropped, with its progress, and showing what came of it.

import { complain, open } from "./controls.js";
import { api } from "./live.js";
import { sendFile } from "./sending.js";

const dialog = document.getElementById("dialog");

function showWarnings(warnings) {
  const body = document.getElementById("warnings").content.cloneNode(true);
  const items = warnings.map((text) => Object.assign(document.createElement("li"), { textContent: text }));
  body.querySelector("ul").append(...items);
  document.getElementById("dialog-body").replaceChildren(body);
  if (!dialog.open) dialog.showModal();
}

/** `data-then` is what to open afterwards, with `@` for the id of whatever was made. */
async function upload(input, file) {
  const { upload: route, then } = input.dataset;
  complain(input);
  try {
    const answer = await sendFile(api(route), document.body.dataset.csrf, file, input.closest(".upload"));
    input.dispatchEvent(new Event("upload:done", { bubbles: true }));
    if (then) open(then.replace("@", answer.id));
    if (answer.warnings?.length) showWarnings(answer.warnings);
  } catch (reason) {
    complain(input, reason);
  }
  input.value = "";
}

document.addEventListener("change", ({ target: input }) => {
  if (input.dataset.upload && input.files.length) upload(input, input.files[0]);
});
