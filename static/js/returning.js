// Coming back: where reading left off, and the tab's title.

import { api, request } from "./live.js";
import { isCovered, showFrom } from "./log.js";
import { entries, seqOf } from "./news.js";

const REPORT_EVERY = 5_000;

const { dataset } = document.body;

let seen = Number(dataset.seen);
let reported = seen;
let away = seen > 0; // Someone who has never looked has nothing to catch up on.

const unread = () => entries().filter((entry) => seqOf(entry) > seen && !entry.dataset.edited);

function catchUp() {
  if (document.hidden || isCovered()) {
    away = seen > 0;
    return;
  }
  const [first] = unread();
  if (away && first) {
    document.querySelector("[data-local-since]")?.removeAttribute("data-local-since");
    first.dataset.localSince = "";
    showFrom(first);
  }
  away = false;
  seen = Math.max(seen, Number(document.getElementById("seq").value));
}

function report() {
  if (seen <= reported || "viewingAs" in dataset) return;
  const before = reported;
  reported = seen;
  request("PUT", api("news/"), { seq: seen }, { keepalive: true }).catch(() => (reported = before));
}

function update() {
  catchUp();
  const now = { waiting: document.getElementById("waiting").textContent, count: document.hidden ? unread().length : 0 };
  const name = document.querySelector("#title span").textContent;
  document.title = `${now.count ? `(${now.count}) ` : ""}${now.waiting ? "Waiting on you · " : ""}${name} · Bulkhead`;
}

for (const event of ["table:pushed", "table:tab", "visibilitychange"]) document.addEventListener(event, update);
document.addEventListener("visibilitychange", report);
addEventListener("pagehide", report);
setInterval(report, REPORT_EVERY);
update();
