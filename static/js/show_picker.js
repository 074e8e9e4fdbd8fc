// The GM's dialog for showing something: to everyone, or to the players who are ticked.

import { act } from "./controls.js";

const dialog = document.getElementById("dialog");

const ticked = () => [...dialog.querySelectorAll(".picker :checked")].map((box) => box.value);

dialog.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-shows]");
  if (!button) return;
  const seats = ticked();
  dialog.close();
  act({ type: "show", [button.dataset.shows]: button.value, ...(seats.length && { seats }) });
});

dialog.addEventListener("change", () => {
  const input = dialog.querySelector(".picker [data-upload]");
  const query = ticked().map((seat) => `seat=${seat}`);
  if (input) input.dataset.upload = `${input.dataset.upload.split("?")[0]}?${query.join("&")}`;
});

dialog.addEventListener("upload:done", ({ target }) => target.closest(".picker") && dialog.close());
