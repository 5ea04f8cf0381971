// The installed studio's page: it reaches the service over HTTP.

import { Refusal } from "./api.js";
import { open } from "./shell.js";
import { say } from "./words.js";

async function refuseUnreadable(file) {
  try {
    await file.slice(0, 1).arrayBuffer();
  } catch {
    throw Refusal.saying(400, say("unreadable_file"));
  }
}

open({
  isInBrowser: false,
  findAddress: (path) => `api/${path}`,
  async send({ method, path, values }) {
    const body = values && new FormData();
    for (const [name, value] of Object.entries(values ?? {})) {
      // `fetch` would fail as if the studio had stopped.
      if (value instanceof File) await refuseUnreadable(value);
      body?.append(name, value instanceof File ? value : String(value));
    }
    const response = await fetch(`api/${path}`, { method, body });
    return { status: response.status, body: await response.blob() };
  },
});
