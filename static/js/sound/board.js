// The Sound drawer: each person's own settings, and the GM's buttons.

import { chosenSeats } from "../seat_picker.js";
import { choose, playEffect, setting } from "./speaker.js";

const controls = document.querySelectorAll("[data-setting]");

function showSettings() {
  for (const control of controls) {
    control[control.type === "checkbox" ? "checked" : "value"] = setting(control.dataset.setting);
  }
}

for (const control of controls) {
  control.addEventListener("input", () => {
    choose(control.dataset.setting, control.type === "checkbox" ? control.checked : Number(control.value));
  });
  control.addEventListener("change", () => control.dataset.setting === "vibration" || playEffect("chime"));
}

// A click on a box changes the sound before its `input` event, and must not untick it meanwhile.
document.addEventListener("sound:changed", () => setTimeout(showSettings));

/** Completes a button's command with who is to hear it, just before controls.js sends that. */
function completeCommand({ target }) {
  const button = target.closest("[data-plays]");
  if (!button) return;
  button.dataset.command = JSON.stringify({ type: button.dataset.plays, sound: button.value, seats: chosenSeats("hearers") });
}

document.addEventListener("click", completeCommand, true);
document.getElementById("vibration").hidden = !("vibrate" in navigator && matchMedia("(pointer: coarse)").matches);
showSettings();
