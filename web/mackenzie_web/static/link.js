// The way to the computer. All addresses are relative, so they carry the key.

import { pause, stored } from "./dom.js";

// A reloaded page is the same one to the computer, and so stays its camera or microphone.
const PAGE = stored("page") || stored("page", crypto.getRandomValues(new Uint32Array(3)).join("-"));
const NEWS_PATIENCE = 7000; // The server answers within 4 s, even with no news.
const PATIENCE = 4000;
const RETRY_GAP = 500;
const TROUBLES = { 404: "locked", 503: "crowded" };

let count = Date.now(); // So that it goes on rising after a reload.

export function ask(route, { body, patience = PATIENCE, keepalive = false, ...query } = {}) {
  const cutOff = new AbortController();
  setTimeout(() => cutOff.abort(), patience);
  const numbered = body === undefined ? query : { ...query, count: ++count };
  return fetch(`${route}?${new URLSearchParams(numbered)}`, {
    method: body === undefined ? "GET" : "POST",
    headers: { "X-Page": PAGE },
    body,
    keepalive,
    signal: cutOff.signal,
  });
}

export const report = (news) => ask("report", { body: JSON.stringify(news), keepalive: true }).catch(() => {});

// Calls `onView` with each new view, and `onTrouble` with the name of what keeps it from coming.
export async function follow(onView, onTrouble) {
  let after = "";
  for (;;) {
    let view;
    try {
      const reply = await ask("state", { after, patience: NEWS_PATIENCE });
      if (reply.ok) view = await reply.json();
      else if (reply.status !== 429) onTrouble(TROUBLES[reply.status] ?? "offline");
    } catch {
      onTrouble("offline");
    }
    after = view?.version ?? "";
    if (view) onView(view);
    else await pause(RETRY_GAP);
  }
}
