// Shows above the message box who would read each part of a post, or why it would be refused.
// The server reads the post, by the same code that will send it.

import { api, request } from "./live.js";

const PAUSE = 200;

let timer = null;

/** `post` makes the command that would send a text. Call this whenever the box or its lists change. */
export function showReaders(text, post) {
  clearTimeout(timer);
  timer = null;
  if (!text.trim()) {
    show([]);
    return;
  }
  const mine = setTimeout(async () => {
    const rows = await rowsFor(text, post);
    if (timer === mine) show(rows);
  }, PAUSE);
  timer = mine;
}

async function rowsFor(text, post) {
  try {
    const { parts, warning } = await request("POST", api("preview/"), post(text));
    // The To list already says who reads a plain post.
    if (parts.every(({ kind }) => kind === "aloud")) return [];
    return warning ? [element("p", "caution", warning), ...parts.map(row)] : parts.map(row);
  } catch ({ detail }) {
    return [element("p", "unsendable", detail)];
  }
}

function row({ kind, text, readers, seats }) {
  const words = element("span", "", kind === "roll" ? `Rolls ${text}` : text.replace(/\s*\n\s*/g, " ↵ "));
  return element("p", seats ? "part secret" : "part", element("b", "", readers), " ", words);
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function show(rows) {
  const box = document.getElementById("readers");
  box.replaceChildren(...rows);
  box.hidden = !rows.length;
}
