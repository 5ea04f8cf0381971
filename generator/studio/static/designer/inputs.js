// The inputs for one setting of a box, or of the whole side.

import { refusal } from "../api.js";
import { addLabel, CONTROLS, select } from "../controls/controls.js";
import { button, h, question } from "../dom.js";
import { notify, problemList } from "../notices.js";
import { say } from "../words.js";
import { writeNumber } from "./layout.js";

/** @import { Session } from "./session.js" */
/** @import { Box } from "./types.d.ts" */

/** @param {string} name */
export const labelSetting = (name) => say(`designer.setting.${name}`);

/**
 * A number between two buttons. What is typed counts as soon as it is a number within the limits.
 * @param {string} label
 * @param {number} value
 * @param {{ least: number, most: number, step: number }} limits
 * @param {(value: number, way: "click" | "typing") => void} set
 */
export function drawStepper(label, value, { least, most, step }, set) {
  const format = (number) => number.toLocaleString(document.documentElement.lang, { useGrouping: false });
  // A phone's keyboard for numbers has no minus sign.
  const input = h("input", { type: "text", inputMode: least < 0 ? "text" : "decimal", value: format(value) });
  input.oninput = () => {
    const typed = input.value.trim() ? Number(input.value.replace(",", ".")) : Number.NaN;
    const isValid = typed >= least && typed <= most;
    input.setAttribute("aria-invalid", !isValid);
    if (!isValid) return;
    value = typed;
    set(value, "typing");
  };
  input.onblur = () => {
    input.value = format(value);
    input.removeAttribute("aria-invalid");
  };
  const [less, more] = [-1, 1].map((sign) => {
    const press = () => set(Math.min(Math.max(value + sign * step, least), most), "click");
    const element = button(sign < 0 ? "−" : "+", press, ".repeats");
    element.setAttribute("aria-label", say(sign < 0 ? "designer.less" : "designer.more", { label }));
    return element;
  });
  return h("div.stepper", {}, addLabel(label, input), less, more);
}

/** @type {(session: Session, box: Box, name: string, limits: Parameters<typeof drawStepper>[2], unit?: number) => Element} */
export const drawNumber = (session, box, name, limits, unit = 1) =>
  drawStepper(labelSetting(name), Number(session.get(box, name)) * unit, limits, (value, way) =>
    session.set(box, { [name]: writeNumber(value / unit) }, way),
  );

/** @type {(name: string, values: string[]) => string[][]} */
const labelChoices = (name, values) => values.map((value) => [value, say(`designer.${name}.${value || "none"}`)]);

/** @type {(session: Session, box: Box | undefined, name: string, values: string[]) => Element} */
export const drawChoice = (session, box, name, values) =>
  question(labelSetting(name), labelChoices(name, values), session.get(box, name), (value) =>
    session.set(box, { [name]: value }),
  );

/** @type {(label: string, options: string[][], chosen: string, choose: (value: string) => void) => Element} */
export const drawSelect = (label, options, chosen, choose) => addLabel(label, select(options, chosen, choose, ""));

/** @type {(label: string, checked: boolean, toggle: (checked: boolean) => void) => Element} */
export const drawCheckbox = (label, checked, toggle) =>
  h("label.answer", {}, h("input", { type: "checkbox", checked, onchange: () => toggle(!checked) }), label);

// Only one is open at a time.
/** @type {(session: Session, name: string, summary: unknown, ...content: unknown[]) => Element} */
export function drawFold(session, name, summary, ...content) {
  /** @param {Event} event */
  function toggle(event) {
    event.preventDefault();
    session.look({ fold: session.view.fold === name ? "" : name });
    document.querySelector(".designer .fold[open]")?.scrollIntoView({ block: "nearest" });
  }
  const open = session.view.fold === name;
  return h("details.fold", { open }, h("summary", { onclick: toggle }, summary), open && h("div.stack", {}, content));
}

/**
 * One of the card editor's controls.
 * @param {Session} session
 * @param {"text" | "picture" | "font" | "colour"} kind
 * @param {{ label: string, value: string, detail?: unknown, set(value: string): void }} field
 */
export function drawControl({ game }, kind, { label, value, detail, set }) {
  /** @param {File} file */
  async function upload(file) {
    try {
      set((await game.act(`${game.path}/${kind === "font" ? "fonts" : "pictures"}`, { file })).name);
    } catch (error) {
      notify(problemList(refusal(error).problems));
    }
  }
  const context = { game, label, set, upload, describedBy: "", getTitle: () => "" };
  /** @type {{ element: HTMLElement, update?(field: object): void }} */
  const control = CONTROLS[kind]({ value, detail }, context);
  control.update?.({ value, detail });
  return control.element;
}
