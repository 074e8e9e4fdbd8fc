// Play on a zone map: selecting things, and moving tokens by tap or drag.

import { addTool, carry } from "./board.js";
import { chart } from "./camera.js";
import { act } from "./controls.js";
import { refocus } from "./live.js";

function move(token, zone) {
  const command = { type: "move_token", token: token.dataset.token, to: zone.dataset.zone };
  return act(command, { careful: "npc" in token.dataset });
}

addTool(".zone-board", {
  tap(target) {
    const [token, door, zone] = ["token", "door", "zone"].map((kind) => target.closest(`[data-${kind}]`));
    const bar = document.getElementById("actions").dataset;
    const selected = chart().querySelector(".token.selected");
    if (token) refocus({ token: token === selected ? "" : token.dataset.token, pick: "" });
    else if (door) refocus({ pick: door.dataset.door });
    else if (zone && selected && zone.dataset.zone !== bar.zone) move(selected, zone);
    else if (zone) refocus({ pick: zone.dataset.zone });
    else if (!target.closest(".token")) refocus({ pick: "", token: "" });
    return true;
  },

  grab(target) {
    const token = target.closest("[data-token]");
    return token && carry(token, (_, under) => {
      const zone = under.find((element) => element.matches(".floor"))?.parentElement;
      if (zone) move(token, zone);
    });
  },
});
