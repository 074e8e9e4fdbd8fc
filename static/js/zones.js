// Play on a zone map: selecting things, and moving tokens by tap or drag.

import { addTool, carry } from "./board.js";
import { chart } from "./camera.js";
import { act, press } from "./controls.js";
import { focused, refocus } from "./live.js";
import { notify } from "./notices.js";
import { goalAt } from "./ways.js";

const selection = () => [...chart().querySelectorAll(".token.selected")].map(({ dataset }) => dataset.token);

function select({ dataset: { token } }, { shiftKey }) {
  const others = selection().filter((id) => id !== token);
  const wasSelected = others.length < selection().length;
  const kept = shiftKey || focused("tool") === "add" ? others : [];
  refocus({ token: (wasSelected && (kept.length || !others.length) ? kept : [...kept, token]).join(), pick: "" });
}

addTool(".zone-board", {
  tap(target, _, event) {
    const [token, border, zone] = ["token", "border", "zone"].map((kind) => target.closest(`[data-${kind}]`));
    const go = document.querySelector(`[data-pick="${zone?.dataset.zone}"] [data-go]`);
    if (token) select(token, event);
    else if (border) refocus({ pick: border.dataset.border });
    else if (go) press(go, event); // The first tap showed the path, and the second takes it.
    else if (zone) refocus({ pick: zone.dataset.zone });
    else if (target.closest(".token")) refocus({ pick: target.closest(".token").id.replace("token-", "") });
    else refocus({ pick: "", token: "", tool: "" });
    return true;
  },

  grab(target) {
    const shape = target.closest("[data-token]");
    if (!shape) return null;
    const { token } = shape.dataset;
    const before = focused("token");
    const tokens = selection().includes(token) ? selection() : [token];
    const drag = carry(shape, (point, under) => {
      const to = goalAt(point, under);
      const command = tokens.length > 1 ? { type: "move_tokens", tokens, to } : { type: "move_token", token, to };
      if (to) return act(command, { careful: true });
      notify("Nothing moved. Drop it on a zone, or just past a door that leads somewhere unexplored.");
    });
    return {
      drop: drag.drop,
      move(point, under) {
        drag.move(point);
        const zone = goalAt(point, under);
        if (zone !== focused("target")) refocus({ token: tokens.join(), target: zone });
      },
      end() {
        drag.end();
        refocus({ token: before, target: "" });
      },
    };
  },
});

// Choosing a zone or a token in the text twin leads straight on to its card.
document.addEventListener("click", ({ target }) => {
  const pick = target.closest("[data-choose]")?.dataset.choose;
  if (!pick) return;
  const editing = document.querySelector(".zone-editor");
  refocus({ pick, target: editing ? focused("pick") : "" });
  document.getElementById("twin-toggle").open = false;
  const card = () => document.querySelector("#inspector input, #picked button:not(.dismiss)") ?? document.getElementById("picked");
  card()?.focus();
  document.addEventListener("table:pushed", () => card()?.focus(), { once: true });
});
