// The page's words, by key. They come from the catalogues studio.po.

/** @type {Record<string, string>} */
export const words = {};

/** @returns {string} */
export function say(key, values = {}) {
  return words[key]?.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

export function fieldLabel(part, name) {
  const key = `${part.startsWith("-look") ? "look" : "field"}.${name}`;
  return say(key) ?? name;
}

export function languageName(code) {
  return new Intl.DisplayNames([document.documentElement.lang], { type: "language" }).of(code) ?? code;
}

export const languagesOf = (codes) => [...new Set(codes)].filter((code) => /^[a-z]{2,3}(-[A-Z]{2})?$/.test(code));
