// One record's screen: its form, and what can be done with the record as a whole.

import { call } from "../api.js";
import { button, fill, h, heading, linkButton } from "../dom.js";
import { banner, mention } from "../notices.js";
import { makeMovedAddress, openRecord, takeExpected } from "../sync/following.js";
import { waitForSending } from "../sync/outbox.js";
import { languageName, languagesOf, say } from "../words.js";
import { RecordForm } from "./form.js";

/** @import { Game } from "../game.js" */
/** @import { GameRecord } from "../types.d.ts" */

// `profile` and `field` are those of the problem that the user has come to mend.
/** @param {Game} game */
export async function drawEditor(game, part, index, profile = "home", field = "") {
  const [id, language] = part.split("@");
  const [address, seen] = [location.hash, takeExpected()];
  const query = new URLSearchParams({ profile, ...(seen && { seen: JSON.stringify(seen) }) });
  const record = await call(`${game.recordPath(part, index)}?${query}`);
  if (record.index !== Number(index) && address === location.hash)
    history.replaceState(null, "", makeMovedAddress(record.index));
  game.setStatus(record.status);
  const form = new RecordForm(game, part, record, profile);
  form.slots.find(({ name }) => name === field)?.element.classList.add("wanted");
  const overview = id === "rules" || id === "-settings" ? "rules" : "cards";

  /** @param {"duplicate" | "delete" | "convert"} action */
  const act = (action) => async () => {
    const path = game.recordPath(part, form.record.index);
    const answer = await game.act(`${path}/${action}`, () => ({ seen: JSON.stringify(form.record.seen) }));
    await (answer.index === null ? game.go(overview) : openRecord(game, part, answer));
    if (action === "delete") mention(say("step.delete", { card: form.record.name }));
  };
  async function printOne() {
    await waitForSending();
    await game.load();
    await form.reload();
    if (game.isLeft) return;
    const piece = game.component(id)?.pieces.find((piece) => piece.record === form.record.index && piece.face);
    await (piece ? game.go("print", id, piece.id) : mention(say("edit.not_printed")));
  }
  if (!id.startsWith("-") && !language) {
    form.actions.prepend(
      button(say("edit.duplicate"), act("duplicate")),
      button(say("edit.delete"), act("delete"), ".danger"),
      id === "rules" ? "" : button(say("edit.print_one"), printOne),
    );
  }
  function linkToNeighbour(key, step) {
    const at = listInGalleryOrder(game, id, form.record)[findPlace(game, id, form.record) + step];
    if (at === undefined) return null;
    const link = linkButton(say(key), game.link("edit", part, at), ".repeats");
    link.dataset.keep = key;
    return link;
  }
  const languages = h("div");
  const back = id !== "-look" && linkButton(say(`edit.back_to.${overview}`), game.link(overview), ".primary");
  const [top, headline] = [h("div.top"), heading("")];
  form.onMoved = () => {
    const links = h("div.row", {}, linkToNeighbour("edit.previous", -1), linkToNeighbour("edit.next", 1), back);
    fill(top, fill(headline, formatTitle(game, id, form.record)), links);
    fill(languages, drawLanguageSwitch(game, id, language, form.record));
  };
  form.onMoved();
  return [
    top,
    language && languages,
    profile === "shop" && banner(say("edit.for_shop")),
    record.spreadsheet &&
      banner(say("edit.spreadsheet", record), button(say("edit.convert"), act("convert"), ".primary")),
    form.element,
    !language && languages,
  ];
}

// The gallery may show cards in another order than their table has, such as that of the board.
/** @type {(game: Game, id: string, record: GameRecord) => number[]} */
function listInGalleryOrder(game, id, { records }) {
  const deck = game.component(id);
  const shown = deck?.is_table && deck.records === records ? deck.pieces.flatMap(({ record }) => record ?? []) : [];
  return [...new Set([...shown, ...Array(records).keys()])];
}

const findPlace = (game, id, record) => listInGalleryOrder(game, id, record).indexOf(record.index);

/** @type {(game: Game, id: string, record: GameRecord) => string} */
function formatTitle(game, id, record) {
  if (id.startsWith("-")) return say(id === "-look" ? "tab.look" : "rules.figures");
  const title = game.component(id)?.title;
  // Messages call a tile by its id.
  if (record.fields[0]?.is_on_preview) return `${title}: ${record.name}`;
  return say("edit.heading", { title, number: findPlace(game, id, record) + 1, count: record.records });
}

/** @type {(game: Game, id: string, language: string | undefined, record: GameRecord) => Element | null} */
function drawLanguageSwitch(game, id, language, { index, fields }) {
  if (!language && !fields.some(({ kind }) => kind === "line" || kind === "text")) return null;
  const own = game.about.language;
  const links = languagesOf([own, ...game.about.languages, "de", "en"]).map((code) => {
    const href = game.link("edit", code === own ? id : `${id}@${code}`, index);
    const label = code === own ? languageName(code) : say("edit.translation", { language: languageName(code) });
    return h("a", { href, "aria-current": code === (language ?? own) && "page" }, label);
  });
  return h("nav.languages", { "aria-label": say("edit.language") }, links);
}
