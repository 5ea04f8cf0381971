// The page's words, from studio/words.

/** @type {Record<string, any>} */
export const words = {};

/** @returns {string} */
export function say(key, values = {}) {
  const text = key.split(".").reduce((table, part) => table?.[part], words);
  return text?.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

export function fieldLabel(part, name) {
  const key = `${part.startsWith("-look") ? "look" : "field"}.${name}`;
  return say(key) ?? name;
}

export function languageName(code) {
  return new Intl.DisplayNames([document.documentElement.lang], { type: "language" }).of(code) ?? code;
}

export const languagesOf = (codes) => [...new Set(codes)].filter((code) => /^[a-z]{2,3}(-[A-Z]{2})?$/.test(code));
