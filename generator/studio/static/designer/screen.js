// The designer, which edits the layout of a deck's fronts or backs.

import { button, h, heading, linkButton } from "../dom.js";
import { banner } from "../notices.js";
import { sign } from "../signs.js";
import { loadStyleSheet } from "../style-sheets.js";
import { say } from "../words.js";
import { handleKey } from "./actions.js";
import { drawFindings, drawRefusals, drawState } from "./findings.js";
import { drawOverview } from "./overview.js";
import { listenToPointer } from "./pointer.js";
import { drawBoxTools, drawProperties } from "./properties.js";
import { keepDrawn } from "./redrawing.js";
import { Session } from "./session.js";
import { Stage } from "./stage.js";
import { drawToolButton } from "./tool-signs.js";
import { listenToZoom } from "./zoom.js";

/** @import { Game } from "../game.js" */

const STYLE_SHEET = new URL("designer.css", import.meta.url);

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
function drawSettings(session) {
  function describe() {
    const { selected, design, cells, view, redraws } = session;
    const whole = [session.boxes, cells.fill, cells.pattern, cells.picture, design.has_original, design.is_printed];
    const shown = selected ?? [whole, design.absent];
    return [shown, view.tab, view.fold, redraws, design.card, design.columns, design.fonts];
  }
  const draw = () => (session.selected ? drawProperties(session, session.selected) : drawOverview(session));
  return keepDrawn(session, h("div.settings"), describe, draw, true);
}

// On a phone the panel scrolls under the card. With another box, it starts at its top again.
/** @type {(session: Session, panel: Element, pinned: Element) => void} */
function keepPanelInSight(session, panel, pinned) {
  let shown = session.selected?.key;
  session.listeners.add(() => {
    if (shown === session.selected?.key) return;
    shown = session.selected?.key;
    const [own, other] = [panel, pinned].map((element) => element.getBoundingClientRect());
    window.scrollBy(0, Math.min(0, own.top - (own.left < other.right ? other.bottom : other.top)));
  });
}

/** @param {Session} session */
function drawWorkplace(session) {
  const stage = new Stage(session);
  listenToPointer(stage);
  listenToZoom(stage);
  const describeCards = () => [session.design.card, session.design.cards.length, session.check?.longest];
  const steps = keepDrawn(session, h("div.card-steps"), describeCards, () => drawCardSteps(session));
  const drawTools = () => session.selected && drawBoxTools(session, session.selected);
  const tools = keepDrawn(session, h("div.box-tools"), () => session.selected, drawTools);
  // Both lie below the settings, which must not move under a finger when one comes.
  const faults = h("div.faults", {}, drawRefusals(session), drawFindings(session));
  const legend = ["trim", "bleed", "safe"].map((name) => h(`span.${name}`, {}, say(`designer.line.${name}`)));
  const panel = h("div.panel", {}, tools, drawSettings(session), faults, h("p.line-legend", {}, legend));
  const pinned = h("div.design-stage", {}, stage.element, h("div.stage-foot", {}, steps, drawState(session, faults)));
  keepPanelInSight(session, panel, pinned);
  return h("div.designer", {}, pinned, panel);
}

/** @type {(game: Game, deck: string, side?: string) => Promise<unknown>} */
export async function drawDesigner(game, deck, side = "front") {
  const [session] = await Promise.all([Session.open(game, deck, side), loadStyleSheet(STYLE_SHEET)]);
  const { title, sides, is_editable } = session.design;
  const links = sides.map((name) =>
    h(
      "a",
      { href: game.link("designer", deck, name), "aria-current": name === side && "page" },
      say(`designer.side.${name}`),
    ),
  );
  const looks = game.link("design", deck, side);
  const done = linkButton([sign("check"), h("span", {}, say("designer.done"))], looks, ".primary");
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
