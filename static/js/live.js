// The connection to the table: resuming, backing off, an outbox that resends until it is
// answered, and polling when a proxy blocks websockets.

import { confirm } from "./notices.js";
import { TOO_LARGE_FOR_PROXY } from "./sending.js";
import { recall, remember } from "./storage.js";
import { swap } from "./swap.js";

const SILENCE = 40_000; // The server's heartbeat comes every 15 seconds.
const UNANSWERED = 8_000;
const STALE = 60_000;
const POLL_EVERY = 2_000;

const { campaign, seat, csrf } = document.body.dataset;
const saved = `outbox:${seat}`;
const ofThisTab = () => sessionStorage;

let socket = null;
let state = "connecting"; // Or live, polling, offline, shut-out.
let heardAt = Date.now();
let failures = 0;
let blocked = 0; // Sockets in a row that failed while HTTP worked.
let crowded = ""; // Why the server has no room for this socket.
let retry = null;
let flushing = false;
let page = null; // What `start` was given.
let outbox = recall(saved, ofThisTab) ?? [];

/** The address of one of this campaign's REST routes. */
export const api = (route) => `/api/v1/campaigns/${campaign}/${route}`;

/** One part of what this browser has open. */
export const focused = (name) => new URLSearchParams(location.search).get(name) ?? "";

const seq = () => Number(document.getElementById("seq").value);

/** Sends a command. Resolves to the acknowledgement, or rejects with `{detail, code}`. */
export function send(command, { careful = false } = {}) {
  return new Promise((resolve, reject) => {
    outbox.push({ key: newKey(), command, careful, queuedAt: Date.now(), resolve, reject });
    outboxChanged();
    flush();
  });
}

/** What `send` would have returned, if this command is waiting from an earlier page of this tab. */
export function earlierAnswer(command) {
  const item = outbox.find((each) => !each.resolve && JSON.stringify(each.command) === JSON.stringify(command));
  return item && new Promise((resolve, reject) => Object.assign(item, { resolve, reject }));
}

/** Calls the REST API as this seat. Rejects with `{detail}`, and with `status` if it answered. */
export async function request(method, url, body, { headers, keepalive } = {}) {
  const response = await fetch(url, {
    method,
    keepalive,
    body: JSON.stringify(body),
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrf, ...headers },
  }).catch(() => Promise.reject({ detail: "The server cannot be reached." }));
  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  if (answer) throw { ...answer, status: response.status };
  if (response.status !== 413) throw { detail: "The server cannot be reached." };
  throw { status: 413, detail: TOO_LARGE_FOR_PROXY };
}

/** Changes what this browser has open. It lives in the address, so a reload keeps it. */
export function refocus(changes) {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) {
    if (value) query.set(name, value);
    else query.delete(name);
  }
  history.replaceState(null, "", `${location.pathname}?${query}`.replace(/\?$/, ""));
  if (state === "live") sendFocus();
  else if (state === "polling") poll({ redraw: 1 });
}

function sendFocus() {
  socket.send(JSON.stringify({ focus: location.search.slice(1) }));
}

/** Tells the server something about this socket. It is forgotten when the socket closes. */
export function report(facts) {
  if (state === "live") socket.send(JSON.stringify(facts));
}

/** The display has a socket of its own, and its own way to say that it is shut out. */
export function start({ socketRoute = "", whenShutOut = offerToLeave } = {}) {
  page = { socketRoute, whenShutOut };
  connect();
  setInterval(watch, POLL_EVERY);
  // A phone that wakes up still believes in its socket, long after the server has let it go.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && (state !== "live" || Date.now() - heardAt > SILENCE / 2)) connect();
  });
  addEventListener("online", connect);
  addEventListener("offline", () => state === "live" && connect());
}

function watch() {
  const sentAt = Math.min(...outbox.map((item) => item.sentAt ?? Infinity));
  const overdue = Date.now() - Math.max(sentAt, heardAt) > UNANSWERED;
  if (socket && (overdue || Date.now() - heardAt > SILENCE)) lost();
  if (state === "polling") poll().then(flush);
}

function address(path, extra) {
  const query = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries({ after: seq(), drawn_for: seat, ...extra })) query.set(name, value);
  return `${path}?${query}`;
}

function connect() {
  if (state === "shut-out") return;
  hangUp();
  if (state === "live") enter("connecting");
  const focus = location.search;
  heardAt = Date.now();
  socket = new WebSocket(location.origin.replace("http", "ws") + address(`/ws/campaigns/${campaign}/${page.socketRoute}`));
  socket.onclose = lost;
  socket.onmessage = ({ data }) => {
    heardAt = Date.now();
    receive(data, focus);
  };
}

function hangUp() {
  clearTimeout(retry);
  if (socket) {
    socket.onclose = socket.onmessage = null;
    socket.close();
  }
  socket = null;
  for (const item of outbox) item.sentAt = undefined;
}

async function lost() {
  const wasLive = state === "live";
  hangUp();
  if (wasLive) enter("connecting");
  blocked = (await poll()) && !wasLive ? blocked + 1 : 0;
  if (state === "shut-out" || socket) return;
  if (blocked >= 2) enter("polling");
  const pause = Math.min(250 * 2 ** failures++, state === "polling" ? 30_000 : 4_000);
  retry = setTimeout(connect, pause * (0.5 + Math.random() / 2));
}

function receive(data, focusAtConnect) {
  if (data.startsWith("<")) return swap(data);
  const message = JSON.parse(data);
  if (message.type === "reset") return redraw();
  if (message.type === "ping") return document.dispatchEvent(new CustomEvent("table:ping", { detail: message }));
  if (message.code === "too_many_sockets") return void (crowded = message.detail);
  if (message.type === "ack" || message.type === "refused") return settle(message);
  document.getElementById("seq").value = message.seq;
  if (message.type === "ready") {
    failures = blocked = 0;
    crowded = "";
    enter("live");
    if (location.search !== focusAtConnect) sendFocus();
    document.dispatchEvent(new Event("table:connected"));
  }
}

/** Fetches what is new over HTTP. Resolves to whether the server answered. */
async function poll(extra) {
  const from = seq();
  const response = await fetch(address(`${location.pathname}poll/`, extra)).catch(() => null);
  const text = await response?.text().catch(() => null);
  if (state === "live" || state === "shut-out") return true;
  if ([401, 403, 404].includes(response?.status)) return shutOut();
  if (!response?.ok || text === null) {
    enter("offline");
    return false;
  }
  // A socket that is opening will replay these same entries.
  if (text && from === seq() && !socket) await receive(text);
  return true;
}

async function redraw() {
  hangUp();
  if (state === "live") enter("connecting");
  const response = await fetch(location.href).catch(() => null);
  const html = response?.ok && (await response.text().catch(() => null));
  if (html) {
    const fresh = new DOMParser().parseFromString(html, "text/html");
    hangUp();
    swap(fresh.getElementById("table").outerHTML, document.getElementById("table"));
  }
  retry = setTimeout(connect, html ? 0 : POLL_EVERY);
}

/**
 * Opens the table afresh if this browser has a seat at it: a View as has ended, or another tab has
 * signed in or taken another seat. Otherwise resolves to the refusal.
 */
function returnIfSeated() {
  return request("GET", api("")).then(
    () => location.replace(location.pathname),
    (refusal) => refusal,
  );
}

function shutOut() {
  hangUp();
  enter("shut-out");
  return page.whenShutOut();
}

async function offerToLeave() {
  document.getElementById("table").inert = true;
  const refusal = await returnIfSeated();
  if (!refusal) return;
  setTimeout(returnIfSeated, POLL_EVERY); // The other tab's new cookie may still be on its way.
  addEventListener("focus", returnIfSeated);
  const why = refusal.status === 401 ? refusal.detail : "This browser no longer has a seat at this table.";
  if (await confirm(why, "Leave", "Stay")) location.assign("/");
}

function enter(next) {
  state = next;
  showState();
  flush();
}

function showState() {
  const label = document.getElementById("connection");
  const waiting = outbox.length && state !== "live" ? ` · ${outbox.length} waiting` : "";
  const text = state[0].toUpperCase() + state.slice(1).replace("-", " ") + waiting;
  label.dataset.state = state;
  if (label.textContent !== text) label.textContent = text;
  document.getElementById("polling-note").hidden = state !== "polling" || Boolean(crowded);
  document.getElementById("crowded-note").hidden = state !== "polling" || !crowded;
  document.getElementById("crowded-why").textContent = crowded;
}

async function flush() {
  if (flushing || (state !== "live" && state !== "polling")) return;
  flushing = true;
  try {
    await dropUnwanted();
    for (let item; (item = outbox.find((each) => !each.sentAt)); ) {
      if (state === "live") {
        item.sentAt = Date.now();
        socket.send(JSON.stringify({ key: item.key, command: item.command, careful: item.careful }));
      } else if (state !== "polling" || !(await post(item))) break;
    }
  } finally {
    flushing = false;
  }
}

async function post({ key, command, careful }) {
  try {
    const route = api(careful ? "commands/?careful=true" : "commands/");
    const entry = await request("POST", route, command, { headers: { "Idempotency-Key": key } });
    await poll();
    settle({ type: "ack", key, about: entry.events.find((event) => event.about)?.about });
  } catch (refusal) {
    if (!refusal.status || refusal.code === "unavailable") return false;
    settle({ ...refusal, type: "refused", key });
  }
  return true;
}

/** The scene may have moved on while an action waited, so old play asks before it goes. */
async function dropUnwanted() {
  const isStale = (item) => item.command.type !== "say" && !item.command.typed && Date.now() - item.queuedAt > STALE;
  const stale = outbox.filter((item) => !item.sentAt && isStale(item));
  if (!stale.length) return;
  const what = stale.length === 1 ? "An action of yours has" : `${stale.length} actions of yours have`;
  const wanted = await confirm(`${what} waited for over a minute.`, "Send now", "Discard");
  for (const item of stale) {
    if (wanted) item.queuedAt = Date.now();
    else settle({ type: "refused", key: item.key, detail: "Discarded." });
  }
}

function settle(answer) {
  const item = outbox.find(({ key }) => key === answer.key);
  outbox = outbox.filter((other) => other !== item);
  outboxChanged();
  (answer.type === "ack" ? item?.resolve : item?.reject)?.(answer);
}

function outboxChanged() {
  showState();
  remember(saved, outbox.map(({ key, command, careful, queuedAt }) => ({ key, command, careful, queuedAt })), ofThisTab);
}

// crypto.randomUUID does not exist on a plain-http home network.
export function newKey() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");
}
