// The designer, which edits the layout of a deck's fronts or backs.

import { button, h, heading, linkButton } from "../dom.js";
import { banner } from "../notices.js";
import { sign } from "../signs.js";
import { UnsavedList } from "../sync/unsaved.js";
import { say } from "../words.js";
import { handleKey } from "./actions.js";
import { drawFindings, drawState } from "./findings.js";
import { drawOverview } from "./overview.js";
import { listenToPointer } from "./pointer.js";
import { drawBoxTools, drawProperties } from "./properties.js";
import { keepDrawn } from "./redrawing.js";
import { Session } from "./session.js";
import { Stage } from "./stage.js";
import { drawToolButton } from "./tool-signs.js";
import { listenToZoom } from "./zoom.js";

/** @import { Game } from "../game.js" */

/** @type {Promise<unknown> | undefined} */
let styles;

function loadStyles() {
  styles ??= new Promise((onload) => {
    const href = new URL("designer.css", import.meta.url).href;
    document.head.append(h("link", { rel: "stylesheet", href, onload, onerror: onload }));
  });
  return styles;
}

/** @param {Session} session */
function drawCardSteps(session) {
  const { cards, card } = session.design;
  const longest = session.check?.longest ?? null;
  /** @type {(name: string, steps: number) => Element} */
  const step = (name, steps) =>
    drawToolButton(name, say(`designer.${name}`), () => session.showCard(session.view.card + steps), ".tool.repeats");
  const jump = button(say("designer.longest"), () => session.showCard(longest ?? card), ".plain");
  jump.disabled = longest === null;
  const position = h("span", {}, say("designer.position", { number: card + 1, count: cards.length }));
  return cards.length > 1 && [step("previous", -1), position, step("next", 1), jump];
}

/** @param {Session} session */
function drawWorkplace(session) {
  const { view } = session;
  const stage = new Stage(session);
  listenToPointer(stage);
  listenToZoom(stage);
  const describeCards = () => [session.design.card, session.design.cards.length, session.check?.longest];
  const steps = keepDrawn(session, h("div.card-steps"), describeCards, () => drawCardSteps(session));
  const tools = keepDrawn(
    session,
    h("div.box-tools"),
    () => session.selected,
    () => session.selected && drawBoxTools(session, session.selected),
  );
  const findings = keepDrawn(
    session,
    h("div.findings", { role: "status" }),
    () => [session.check, session.selected?.key],
    () => drawFindings(session),
  );
  const describeSettings = () => {
    const { selected, design, boxes, cells } = session;
    const whole = [
      boxes,
      cells.fill,
      cells.pattern,
      cells.picture,
      design.absent,
      design.has_original,
      design.is_printed,
    ];
    return [selected ?? whole, view.tab, view.fold, session.redraws, design.card, design.columns, design.fonts];
  };
  const settings = keepDrawn(session, h("div.settings"), describeSettings, () =>
    session.selected ? drawProperties(session, session.selected) : drawOverview(session),
  );
  const unsaved = new UnsavedList({ isInForm: true });
  session.listeners.add(() => unsaved.show(session.waiting));
  const legend = ["trim", "bleed", "safe"].map((name) => h(`span.${name}`, {}, say(`designer.line.${name}`)));
  return h(
    "div.designer",
    {},
    h("div.design-stage", {}, stage.element, h("div.stage-foot", {}, steps, drawState(session))),
    h(
      "div.panel",
      {},
      h("div", { role: "alert" }, unsaved.element),
      tools,
      findings,
      settings,
      h("p.line-legend", {}, legend),
    ),
  );
}

/** @type {(game: Game, deck: string, side?: string) => Promise<unknown>} */
export async function drawDesigner(game, deck, side = "front") {
  const [session] = await Promise.all([Session.open(game, deck, side), loadStyles()]);
  const { title, sides, is_editable } = session.design;
  const links = sides.map((name) =>
    h(
      "a",
      { href: game.link("designer", deck, name), "aria-current": name === side && "page" },
      say(`designer.side.${name}`),
    ),
  );
  const done = linkButton([sign("check"), h("span", {}, say("designer.done"))], game.link("design", deck), ".primary");
  const top = h(
    "div.editor-top.design-top",
    {},
    heading(title),
    h("nav", { "aria-label": say("designer.sides") }, links),
    done,
  );
  if (!is_editable) return [top, banner(say("designer.own_template"))];
  game.screen = {
    shows: (edit) => session.shows(edit),
    reload: () => session.reload(),
    outbox: (saved) => session.followOutbox(saved),
    key: (event) => handleKey(session, event),
  };
  return [top, drawWorkplace(session)];
}
