// Importing a campaign, chosen or dropped on the lobby.

import { sendFiles } from "./sending.js";

const place = document.getElementById("import");
const input = place.querySelector("input");

async function bringIn(file) {
  const error = place.querySelector(".field-error");
  error.textContent = "";
  try {
    // The same file, chosen or dropped twice on this page, makes one campaign.
    const key = `${input.dataset.csrf} ${file.size} ${file.lastModified}`;
    const { id } = await sendFiles(input.dataset.route, input.dataset.csrf, [file], place, key);
    location.assign(`/c/${id}/seats/`);
  } catch (reason) {
    error.textContent = reason;
  }
  input.value = "";
}

input.addEventListener("change", () => input.files.length && bringIn(input.files[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  bringIn(event.dataTransfer.files[0]);
});
