// Loads the style sheets that only some screens need.

import { h } from "./dom.js";

/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();

// If it fails, the screen is shown without it, and the next call tries again.
/** @param {URL} address */
export function loadStyleSheet({ href }) {
  if (!loading.has(href)) {
    const loaded = new Promise((onload) => {
      const onerror = () => onload(loading.delete(href));
      document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
    });
    loading.set(href, loaded);
  }
  return loading.get(href);
}
