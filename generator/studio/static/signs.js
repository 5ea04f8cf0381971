// The signs on the studio's own buttons. They are lines on a grid of 24, and take the colour of the text.

const SVG = "http://www.w3.org/2000/svg";
const PATHS = {
  cards: "M10 3h9a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2h-9a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM4.5 7 3 8.5V19a3 3 0 0 0 3 3h9",
  check: "m5 13 4.5 4.5L19 7",
  close: "M6 6l12 12M18 6 6 18",
  copy: "M10 9h9a1 1 0 0 1 1 1v10a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1V10a1 1 0 0 1 1-1zM5 15H4V4a1 1 0 0 1 1-1h10v2",
  delete: "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14M10 11v6M14 11v6",
  download: "M12 3v12M7 10l5 5 5-5M4 17v3h16v-3",
  look: "M12 3a9 9 0 0 0 0 18c3 0 1-5 4-5h2c2 0 3-2 3-4a9 9 0 0 0-9-9zM7.5 12h.1M10 7.5h.1M15.5 9h.1",
  next: "m9 5 7 7-7 7",
  play: "M7 4v16l13-8z",
  previous: "m15 5-7 7 7 7",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  redo: "m15 4 5 5-5 5M20 9H9.5a5.5 5.5 0 0 0 0 11H13",
  rename: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  rules: "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zM12 6v14",
  test: "M7 3h10a4 4 0 0 1 4 4v10a4 4 0 0 1-4 4H7a4 4 0 0 1-4-4V7a4 4 0 0 1 4-4zM8 8h.1M16 8h.1M12 12h.1M8 16h.1M16 16h.1",
  theme: "M3 4h18v16H3zM3 17l6-6 4 4 3-3 5 5M16 8h.1",
  undo: "M9 4 4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H11",
  warning: "M12 4 2 20h20zM12 10v4M12 17h.1",
};

/** @param {string} name */
export function sign(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  for (const [key, value] of Object.entries({ class: "sign", viewBox: "0 0 24 24", "aria-hidden": "true" }))
    svg.setAttribute(key, value);
  path.setAttribute("d", PATHS[name] ?? PATHS.play);
  svg.append(path);
  return svg;
}
