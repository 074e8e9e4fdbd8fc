// The GM's dialog for showing something: to everyone, or to the players who are ticked.

import { act } from "./controls.js";
import { chosenSeats } from "./seat_picker.js";

const dialog = document.getElementById("dialog");

dialog.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-shows]");
  if (!button) return;
  const seats = chosenSeats("viewers");
  dialog.close();
  act({ type: "show", [button.dataset.shows]: button.value, seats });
});

dialog.addEventListener("change", () => {
  const input = dialog.querySelector(".picker [data-upload]");
  const query = (chosenSeats("viewers") ?? []).map((seat) => `seat=${seat}`);
  if (input) input.dataset.upload = `${input.dataset.upload.split("?")[0]}?${query.join("&")}`;
});

dialog.addEventListener("upload:done", ({ target }) => target.closest(".picker") && dialog.close());
