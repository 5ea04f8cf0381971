// What a box shows: a column, a new column, or the same on every card; and on which cards it shows.

import { addLabel } from "../controls/controls.js";
import { button, h } from "../dom.js";
import { dialog } from "../notices.js";
import { openRecord } from "../sync/following.js";
import { say } from "../words.js";
import { drawCheckbox, drawChoice, drawControl, drawFold, drawSelect, labelSetting } from "./inputs.js";
import { readCondition, readFollowed, readList, setContent, writeCondition } from "./layout.js";

/** @import { Session } from "./session.js" */
/** @import { Box } from "./types.d.ts" */

// No heading starts with a line break.
const [FIXED, NEW, SEVERAL] = ["\nfixed", "\nnew", "\nseveral"];
const OF_THE_GAME = { text: ["press.title", "press.group", "press.number"], picture: ["press.logo", "press.cover"] };
export const FIRST_PICTURE = "symbols/star";

// The column that a box shows, if it is just one.
/** @param {Box} box */
export const findShownColumn = ({ settings }) => settings.column ?? readFollowed(settings.words ?? settings.picture);

/** @type {(session: Session, box: Box) => Promise<void>} */
async function addColumn(session, box) {
  const [heading, cell] = [h("input", { type: "text", maxLength: 40 }), h("input", { type: "text" })];
  const fields = [
    addLabel(say("designer.new_column.heading"), heading),
    addLabel(say("designer.new_column.cell"), cell),
  ];
  const { cards, card } = session.design;
  try {
    if (!(await dialog(fields, say("designer.new_column.add")))) return;
    const values = { box: box.key, heading: heading.value, cell: cell.value, record: cards[card]?.record ?? 0 };
    await session.game.act(`${session.path}/columns`, values);
    await session.reload();
  } finally {
    session.redraw();
  }
}

/** @type {(session: Session, box: Box) => unknown[]} */
function drawSource(session, box) {
  const { columns, takes_columns, cards, card } = session.design;
  const { type, words = "", picture = "" } = box.settings;
  const isText = type === "text";
  const name = findShownColumn(box);
  const chosen = name ? (session.findColumn(name)?.name ?? name) : box.settings.columns ? SEVERAL : FIXED;
  const own = columns.filter((column) => column.holds_pictures !== isText).map((column) => column.name);
  // The card editor adds this column with the first picture.
  if (!isText && !own.length && takes_columns) own.push("image");
  const names = new Set([...own, ...OF_THE_GAME[type], ...(name ? [chosen] : [])]);
  const options = [
    [FIXED, say(`designer.fixed.${type}`)],
    ...[...names].map((one) => [one, session.labelColumn(one)]),
    ...(isText && own.length > 1 ? [[SEVERAL, say("designer.several")]] : []),
    ...(isText && takes_columns ? [[NEW, say("designer.new_column")]] : []),
  ];
  /** @param {string} value */
  function choose(value) {
    if (value === NEW) return addColumn(session, box);
    /** @type {Record<string, string>} */
    let content = { column: value };
    if (value === FIXED) content = isText ? { words: say("designer.first_words") } : { picture: FIRST_PICTURE };
    if (value === SEVERAL) content = { columns: own.includes(chosen) ? chosen : own[0] };
    if (value.startsWith("press.")) content = { [isText ? "words" : "picture"]: `{{ ${value} }}` };
    session.change(setContent(box, content));
  }
  const fixed = isText
    ? // A text box cannot be without words, not even between two keys.
      {
        label: labelSetting("words"),
        value: words.trim() && words,
        set: (text) => session.set(box, { words: text || " " }, "typing"),
      }
    : {
        label: labelSetting("picture"),
        value: picture,
        set: (file) => session.set(box, { picture: file || FIRST_PICTURE }),
      };
  const index = cards[card]?.record ?? null;
  return [
    drawSelect(labelSetting("column"), options, chosen, choose),
    chosen === FIXED && h("div.fixed-content", {}, drawControl(session, isText ? "text" : "picture", fixed)),
    chosen === SEVERAL && drawColumnList(session, box),
    (session.findColumn(chosen)?.is_in_table ?? own.includes(chosen)) &&
      index !== null &&
      button(say("designer.edit_card"), () => openRecord(session.game, session.deck, { index }), ".plain"),
  ];
}

/** @type {(session: Session, box: Box) => Element} */
function drawColumnList(session, box) {
  const chosen = readList(box.settings.columns).map((name) => session.findColumn(name)?.name ?? name);
  const offered = session.design.columns.filter((column) => !column.holds_pictures);
  const boxes = offered.map(({ name }) =>
    drawCheckbox(session.labelColumn(name), chosen.includes(name), (isOn) => {
      const names = isOn ? [...chosen, name] : chosen.filter((other) => other !== name);
      if (names.length || box.settings.type === "figures") session.set(box, { columns: names.join("\n") });
      else session.redraw();
    }),
  );
  const hint = !chosen.length && h("small", {}, say("designer.all_other_columns"));
  return h("fieldset", {}, h("legend", {}, labelSetting("columns")), h("div.answers", {}, boxes), hint);
}

/** @type {(session: Session, box: Box) => Element} */
function drawConditions(session, box) {
  const written = readList(box.settings.when);
  /** @type {(at: number, text: string) => void} */
  const replace = (at, text) => session.set(box, { when: written.toSpliced(at, 1, text).filter(Boolean).join("\n") });
  /** @param {ReturnType<typeof readCondition>} condition */
  const describeTest = ({ value, isNegated }) =>
    say(`designer.when.${value === undefined ? (isNegated ? "empty" : "filled") : isNegated ? "is_not" : "is"}`, {
      value,
    });
  const conditions = written.map(readCondition);
  const rows = [...conditions, undefined].map((condition, at) => {
    const column = condition && session.findColumn(condition.column);
    const name = column?.name ?? condition?.column ?? "";
    const names = new Set([...session.design.columns.map((own) => own.name), ...(name ? [name] : [])]);
    const columns = [["", "–"], ...[...names].map((own) => [own, session.labelColumn(own)])];
    const label = say(at ? "designer.when.and" : "designer.when.column");
    const first = drawSelect(label, columns, name, (chosen) => replace(at, chosen));
    if (!condition) return first;
    const values = new Set([undefined, ...(column?.values ?? []), condition.value]);
    const tests = [false, true].flatMap((isNegated) =>
      [...values].map((value) => ({ column: name, value, isNegated })),
    );
    const options = tests.map((test) => [writeCondition(test), describeTest(test)]);
    const chosen = writeCondition({ ...condition, column: name });
    return h(
      "div.pair",
      {},
      first,
      drawSelect(say("designer.when.test"), options, chosen, (text) => replace(at, text)),
    );
  });
  const texts = conditions.map((condition) => `${session.labelColumn(condition.column)} ${describeTest(condition)}`);
  const summary = [
    h("span.fold-label", {}, labelSetting("when")),
    h("small", {}, texts.join(", ") || say("designer.when.always")),
  ];
  return drawFold(session, "when", summary, rows);
}

/** @type {(session: Session, box: Box) => unknown[]} */
export function drawContent(session, box) {
  const { type } = box.settings;
  return [
    ["text", "picture"].includes(type) && drawSource(session, box),
    type === "picture" && drawChoice(session, box, "fit", ["auto", "fill", "whole"]),
    type === "figures" && [
      drawColumnList(session, box),
      drawChoice(session, box, "labels", ["headings", "none", "mixed"]),
    ],
    type === "symbol" && h("p.quiet", {}, say("designer.symbol_hint")),
    session.design.columns.length > 0 && drawConditions(session, box),
  ];
}

// What a box is called. Its name in the file is for those who edit that.
/** @type {(session: Session, box: Box) => string} */
export function labelBox(session, box) {
  const { type, words, columns, fit, shape, fill, pattern } = box.settings;
  const names = findShownColumn(box) ? [findShownColumn(box)] : type === "text" ? readList(columns) : [];
  if (names.length) return names.map((name) => session.labelColumn(name)).join(", ");
  const text = words?.replace(/\{\{\s*(.*?)\s*\}\}/g, (_, name) => session.labelColumn(name)).trim();
  if (text) return say("designer.quoted", { text });
  if (type === "shape") return say(fill || pattern ? `designer.shape.${shape ?? "rectangle"}` : "designer.type.frame");
  return say(`designer.type.${type === "picture" && fit === "whole" ? "icon" : type}`);
}
