// Edits a rule's title or text as it prints. Its figures are tokens, each of which leads to its setting.

import { call, refusal } from "../api.js";
import { button, fill, h, linkButton, token } from "../dom.js";
import { picture } from "../pictures.js";
import { say } from "../words.js";
import { addLabel, CONTROLS, select } from "./controls.js";
import { Wording } from "./wording-model.js";

/** @import { Game } from "../game.js" */
/** @import { WordingPart } from "../types.d.ts" */

// The edition that the user looked at last. The list of sections sets it too.
export const lastViewed = { edition: "" };

export const isRuleWording = (field, { isRules, language }) =>
  language ? isRules : field.detail?.condition !== undefined;

// A translation has its original as its `detail`, and no condition.
const fetchWording = (game, text, field, language = "") =>
  call(`${game.path}/rules/wording`, {
    text,
    condition: field.detail.condition ?? "",
    edition: lastViewed.edition,
    language,
  });

// The original of a translation, as it prints.
export function drawOriginal(field, { game }) {
  const element = h("small.original");
  const show = ({ parts }) =>
    fill(element, drawWithIcons(game, parts?.map(({ shown }) => shown).join("") ?? field.detail));
  fetchWording(game, field.detail, field).then(show, refusal);
  return element;
}

export function wording(field, context) {
  const element = h("div.wording");
  // A new translation starts from an original with figures or conditions, so that it keeps them.
  let source = field.value || (typeof field.detail === "string" && /\{[{%]/.test(field.detail) ? field.detail : "");
  const set = (value) => {
    source = value;
    context.set(value);
  };
  async function show() {
    // Letters typed meanwhile would be lost.
    element.inert = true;
    const answer = await fetchWording(context.game, source, field, context.language).catch((error) => {
      refusal(error);
      return { parts: null };
    });
    element.inert = false;
    // Code with a fault in it can only be mended as code.
    if (!answer.parts) return fill(element, CONTROLS[field.kind]({ ...field, value: source }, context).element);
    const [only, ...others] = answer.parts;
    if (field.kind === "line" && only?.setting && !others.length) return fill(element, drawName(only, context));
    const editions = field.kind === "text" && source.includes("{%") && drawEditions(answer, show);
    fill(element, editions, drawEditor(field, answer, { ...context, set }));
  }
  show();
  return { element };
}

/** @type {(game: Game, setting: NonNullable<WordingPart["setting"]>) => string} */
const linkToSetting = (game, { part, field }) => game.link("edit", part, 0, "home", field);

const nameSetting = ({ heading, label }) => [heading, label].filter(Boolean).join(": ");

// A title that is only a name is changed where the board and the cards get it too.
function drawName(part, { game, label }) {
  const rename = linkButton(say("rules.rename"), linkToSetting(game, part.setting));
  return h("div", {}, h("span.label", {}, label), h("div.row", {}, h("strong", {}, part.shown), rename));
}

function drawEditions({ edition, editions }, show) {
  function choose(id) {
    lastViewed.edition = id;
    show();
  }
  const options = editions.map(({ id, title }) => [id, title]);
  return editions.length > 1 && addLabel(say("rules.edition"), select(options, edition, choose, ""));
}

/** @type {(game: Game, text: string) => unknown[]} */
export function drawWithIcons(game, text) {
  const drawIcon = (name) =>
    picture("img.wording-icon", `${game.path}/picture?name=${encodeURIComponent(`icons/${name}`)}`, { alt: "" });
  return text
    .replaceAll("**", "")
    .split(/\{([\p{L}][\p{L}\d_-]*)\}/u)
    .map((piece, at) => (at % 2 ? drawIcon(piece) : piece));
}

function drawEditor(field, { parts, figures }, { game, label, describedBy, set }) {
  const model = new Wording(parts);
  const [labelId, isText] = [token(), field.kind === "text"];
  const area = h("div.wording-area", {
    contentEditable: "plaintext-only",
    tabIndex: 0,
    role: "textbox",
    "aria-multiline": isText,
    "aria-labelledby": labelId,
    "aria-describedby": describedBy,
  });
  area.oninput = () => {
    model.follow(readShown(area));
    set(model.source);
  };
  area.onkeydown = (event) => {
    if (event.key === "Enter" && !isText && event.target === area) event.preventDefault();
  };
  // A tap on a tool takes the selection away, so the last one is kept.
  let selected = [model.shown.length, model.shown.length];
  const noteSelection = () => {
    selected = readSelection(area) ?? selected;
  };
  for (const name of ["keyup", "pointerup", "input", "blur"]) area.addEventListener(name, noteSelection);

  function drawAtom(sign) {
    const { shown, source, setting } = /** @type {WordingPart} */ (model.atoms.get(sign));
    const link = setting && { href: linkToSetting(game, setting), title: nameSetting(setting) };
    const tag = link ? "a.figure" : shown === source ? "span" : "span.figure";
    return h(tag, { contentEditable: "false", "data-sign": sign, ...link }, drawWithIcons(game, shown));
  }
  function draw() {
    const runs = [h("span")];
    for (const { shown, isBoldMark } of model.units) {
      if (isBoldMark) runs.push(h(runs.length % 2 ? "b" : "span"));
      else if (shown) runs.at(-1).append(model.atoms.has(shown) ? drawAtom(shown) : shown);
    }
    fill(area, runs).normalize();
  }
  const change = (edit) => {
    noteSelection();
    const caret = edit(...selected);
    draw();
    placeCaret(area, caret);
    selected = [caret, caret];
    set(model.source);
  };
  const embolden = () =>
    change((start, end) => {
      if (end > start) model.toggleBold(start, end);
      return end;
    });
  const insert = (part) => () =>
    change((start, end) => {
      model.replace(start, end, model.addAtom(part));
      return start + 1;
    });
  const offers = figures.map((part) =>
    button([h("small", {}, nameSetting(part.setting)), drawWithIcons(game, part.shown)], insert(part)),
  );
  const tools = h(
    "div.wording-tools",
    {},
    button(h("b", {}, say("rules.bold")), embolden),
    offers.length > 0 && h("details", {}, h("summary", {}, say("rules.insert")), h("div.wording-figures", {}, offers)),
  );
  draw();
  const hint = isText && parts.some((part) => part.setting) && h("small", {}, say("rules.tokens"));
  return [h("span.label", { id: labelId }, label), area, hint, isText && tools];
}

/** @type {(node: Node) => string} */
function readShown(node) {
  if (node instanceof Text) return node.data;
  if (node instanceof HTMLBRElement) return "\n";
  return (node instanceof HTMLElement && node.dataset.sign) || [...node.childNodes].map(readShown).join("");
}

function readSelection(area) {
  const selection = getSelection();
  const range = selection?.rangeCount ? selection.getRangeAt(0) : null;
  if (!range || !area.contains(range.commonAncestorContainer)) return null;
  const countUpTo = (node, offset) => {
    const before = new Range();
    before.setStart(area, 0);
    before.setEnd(node, offset);
    return readShown(before.cloneContents()).length;
  };
  return [countUpTo(range.startContainer, range.startOffset), countUpTo(range.endContainer, range.endOffset)];
}

function placeCaret(area, offset) {
  area.focus();
  let left = offset;
  for (const run of area.children) {
    for (const [at, node] of [...run.childNodes].entries()) {
      const { length } = readShown(node);
      if (left <= length)
        return getSelection()?.collapse(node instanceof Text ? node : run, node instanceof Text ? left : at + left);
      left -= length;
    }
  }
}
