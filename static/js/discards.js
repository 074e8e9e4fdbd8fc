// Puts Undo in front of someone who has just thrown something away, whichever tab they have open.

import { act } from "./controls.js";
import { onNews } from "./news.js";
import { notify } from "./notices.js";

onNews((fresh) => {
  const button = fresh.flatMap((entry) => [...entry.querySelectorAll("[data-discarded]")]).pop();
  if (!button) return;
  const { discarded, command } = button.dataset;
  notify(discarded, { label: "Undo", take: () => act(JSON.parse(command)) });
});
