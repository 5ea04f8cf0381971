// What the print checks have found on any card of the deck, with the ways to the box and to those cards.

import { button, h } from "../dom.js";
import { remark } from "../notices.js";
import { sign } from "../signs.js";
import { UnsavedList } from "../sync/unsaved.js";
import { say } from "../words.js";
import { labelBox } from "./content.js";
import { keepDrawn } from "./redrawing.js";

/** @import { Session } from "./session.js" */
/** @import { BoxProblem } from "./types.d.ts" */

const MOST_CARDS_NAMED = 4;

/** @type {(session: Session, problem: BoxProblem) => Element} */
function drawProblem(session, { level, message, box: key, cards }) {
  const box = session.boxes.find((own) => own.key === key);
  /** @param {number} card */
  const show = (card) => () => {
    session.look({ selected: key });
    return session.showCard(card);
  };
  const all = session.design.cards;
  const isEverywhere = cards.length === all.length;
  const named = isEverywhere ? [] : cards.slice(0, MOST_CARDS_NAMED);
  const links = named.map((card) =>
    button(all[card]?.name || say("designer.card", { number: card + 1 }), show(card), ".plain"),
  );
  const rest = cards.length - named.length;
  return remark(
    "li",
    level,
    box && button(labelBox(session, box), () => session.look({ selected: key }), ".plain.box-name"),
    message,
    h(
      "div.named-cards",
      {},
      links.length > 0 && `${say("designer.on_cards")} `,
      links,
      rest > 0 && say(isEverywhere ? "designer.on_all_cards" : "designer.on_more_cards", { rest }),
    ),
  );
}

/** @param {Session} session */
export function drawFindings(session) {
  function draw() {
    const items = session.check?.problems.map((problem) => drawProblem(session, problem)) ?? [];
    return items.length > 0 && h("ul.problems", {}, items);
  }
  return keepDrawn(session, h("div.findings", { role: "status" }), () => [session.check, session.design.cards], draw);
}

// A change that was not saved must not go unseen.
/** @param {Session} session */
export function drawRefusals(session) {
  const unsaved = new UnsavedList({ isInForm: true });
  session.listeners.add(() => {
    const before = unsaved.refused.length;
    unsaved.show(session.waiting);
    if (unsaved.refused.length > before) unsaved.element.scrollIntoView({ block: "nearest" });
  });
  unsaved.show(session.waiting);
  return h("div", { role: "alert" }, unsaved.element);
}

/** @type {(session: Session) => { text: string, level: "" | "good" | "error" }} */
function describeState({ waiting, check, isChecked }) {
  if (waiting.some((edit) => edit.refusal)) return { text: say("edit.unsaved"), level: "error" };
  if (waiting.length) return { text: say("edit.saving"), level: "" };
  if (!check || !isChecked) return { text: say("designer.checking"), level: "" };
  const count = check.problems.length;
  if (!count) return { text: say("designer.all_well"), level: "good" };
  return { text: say(count > 1 ? "designer.findings" : "designer.finding", { count }), level: "error" };
}

// Whether all is saved, and how the deck has passed its checks.
/** @type {(session: Session, faults: Element) => Element} */
export function drawState(session, faults) {
  function draw() {
    const { text, level } = describeState(session);
    if (level !== "error") return [level && sign("check"), text];
    return button([sign("warning"), text], () => faults.scrollIntoView({ block: "nearest" }), ".plain.error");
  }
  return keepDrawn(session, h("span.design-state"), () => describeState(session), draw);
}
