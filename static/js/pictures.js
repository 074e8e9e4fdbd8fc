// Placing a picture under a board by hand.

import { addTool } from "./board.js";
import { chart, fit, hold, unitsPerMetre } from "./camera.js";
import { act } from "./controls.js";

document.addEventListener("upload:done", ({ target }) => target.closest(".board:has(#chart)") && fit({ follow: true }));

addTool(".board:has([data-picture])", {
  first: true,
  grab(target, start) {
    const backdrop = chart().querySelector("[data-picture]");
    if (!backdrop.contains(target)) return null;
    const image = backdrop.querySelector("image");
    const box = image.getBBox();
    const placed = ({ x, y }) =>
      target.closest("[data-corner]")
        ? { left: box.x, top: box.y, width: Math.max(unitsPerMetre(), x - box.x) }
        : { left: box.x + x - start.x, top: box.y + y - start.y, width: box.width };
    hold();
    return {
      move(point) {
        const { left, top, width } = placed(point);
        const scale = width / box.width;
        backdrop.setAttribute("transform", `translate(${left} ${top}) scale(${scale}) translate(${-box.x} ${-box.y})`);
      },
      drop(point) {
        const metres = Object.entries(placed(point)).map(([name, units]) => [name, +(units / unitsPerMetre()).toFixed(2)]);
        act({ type: "edit_picture", picture: backdrop.dataset.picture, changes: Object.fromEntries(metres) });
      },
      end: () => backdrop.removeAttribute("transform"),
    };
  },
});
