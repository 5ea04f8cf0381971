// The page's words, by key. They come from the catalogues studio.po.

/** @type {Record<string, string>} */
export const words = {};

// A finger can drop no file and press no key, so a text may have a second version, under "KEY.touch".
const touch = globalThis.matchMedia?.("(hover: none) and (pointer: coarse)");

/** @returns {string} */
export function say(key, values = {}) {
  const text = (touch?.matches && words[`${key}.touch`]) || words[key];
  return text?.replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

// For a field whose label the service has not sent. It never gives a setting's key or a column's name as it is stored.
export function fieldLabel(part, name) {
  if (part.startsWith("-look")) return say(`look.${name}`) ?? say("tab.look");
  if (part.startsWith("-settings")) return say("rules.figures");
  if (part.startsWith("-design")) return say(`designer.setting.${name.split("/").pop()}`) ?? "";
  const heading = name.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
  return say(`field.${name.replace(/^.+_(focus|zoom)$/, "image_$1")}`) ?? heading;
}

export function languageName(code) {
  return new Intl.DisplayNames([document.documentElement.lang], { type: "language" }).of(code) ?? code;
}

export const languagesOf = (codes) => [...new Set(codes)].filter((code) => /^[a-z]{2,3}(-[A-Z]{2})?$/.test(code));
