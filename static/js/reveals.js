// Asks the GM before a command shows a secret. The server says when, and who would learn what.

import { send } from "./live.js";
import { confirm } from "./notices.js";

/** Sends a command. `warned` is any warning that its sender has read already. */
export async function sendCarefully(command, warned = "") {
  try {
    return await send(command, { careful: true });
  } catch (refusal) {
    if (refusal.code !== "would_reveal") throw refusal;
    if (warned.includes(refusal.detail) || (await confirm(refusal.detail, "Go ahead"))) return send(command);
    throw { detail: "Nothing was revealed." };
  }
}
