// Uploading pictures, and placing one under a board by hand.

import { addTool } from "./board.js";
import { chart, fit, hold, unitsPerMetre } from "./camera.js";
import { act, complain } from "./controls.js";
import { api, TOO_LARGE_FOR_PROXY } from "./live.js";

const LARGEST = 200_000_000;

// Only XMLHttpRequest reports how much of an upload has gone.
function upload(route, file, showProgress) {
  return new Promise((resolve, reject) => {
    if (file.size > LARGEST) return reject("An upload can be at most 200 MB.");
    const [call, form] = [new XMLHttpRequest(), new FormData()];
    form.set("file", file);
    call.open("POST", api(route));
    call.setRequestHeader("X-CSRFToken", document.body.dataset.csrf);
    call.responseType = "json";
    call.upload.onprogress = ({ loaded, total }) => showProgress(loaded / total);
    call.onloadend = () => {
      const fallback = call.status === 413 ? TOO_LARGE_FOR_PROXY : "The server cannot be reached.";
      if (call.status === 201) resolve();
      else reject(call.response?.detail ?? fallback);
    };
    call.send(form);
  });
}

document.addEventListener("change", async ({ target: input }) => {
  if (!input.dataset.upload || !input.files.length) return;
  const status = input.closest(".upload").querySelector(".progress");
  const [bar, words] = status.children;
  status.hidden = false;
  complain(input);
  try {
    await upload(input.dataset.upload, input.files[0], (share) => {
      words.textContent = share < 1 ? `Sending, ${Math.round(share * 100)}%` : "Scaling it on the server…";
      if (share < 1) bar.value = share;
      else bar.removeAttribute("value");
    });
    if (input.closest(".board")) fit({ follow: true });
  } catch (reason) {
    complain(input, reason);
  }
  status.hidden = true;
  input.value = "";
});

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
