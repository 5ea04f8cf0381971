// The installed studio's page: it reaches the service over HTTP.

import { open } from "./shell.js";

open({
  isInBrowser: false,
  findAddress: (path) => `api/${path}`,
  async send({ method, path, values }) {
    const body = values && new FormData();
    for (const [name, value] of Object.entries(values ?? {})) {
      body?.append(name, value instanceof File ? value : String(value));
    }
    const response = await fetch(`api/${path}`, { method, body });
    return { status: response.status, body: await response.blob() };
  },
});
