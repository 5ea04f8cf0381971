// One record's screen: its form, and what can be done with the record as a whole.

import { call } from "../api.js";
import { button, fill, h, heading, linkButton } from "../dom.js";
import { takeFollowed } from "../followed-problem.js";
import { banner, mention, offerUndo } from "../notices.js";
import { sign } from "../signs.js";
import { makeMovedAddress, openRecord, takeExpected } from "../sync/following.js";
import { waitForSending } from "../sync/outbox.js";
import { languageName, languagesOf, say } from "../words.js";
import { RecordForm } from "./form.js";
import { confirmRemoval } from "./removal.js";

/** @import { Game } from "../game.js" */
/** @import { GameRecord } from "../types.d.ts" */

// `profile` and `field` are those of the problem that the user has come to mend.
/** @param {Game} game */
export async function drawEditor(game, part, index, profile = "home", field = "") {
  const [id, language] = part.split("@");
  const [address, seen, followed] = [location.hash, takeExpected(), takeFollowed()];
  const query = new URLSearchParams({ profile, ...(seen && { seen: JSON.stringify(seen) }) });
  const record = await call(`${game.recordPath(part, index)}?${query}`);
  if (record.index !== Number(index) && address === location.hash)
    history.replaceState(null, "", makeMovedAddress(record.index));
  game.setStatus(record.status);
  const form = new RecordForm(game, part, record, profile);
  form.showFollowed(followed);
  form.slots.find(({ name }) => name === field)?.element.classList.add("wanted");
  const overview = id === "rules" || id === "-settings" ? "rules" : "cards";

  /** @param {"duplicate" | "delete" | "convert"} action */
  const act = (action) => async () => {
    const path = game.recordPath(part, form.record.index);
    const answer = await game.act(`${path}/${action}`, () => ({ seen: JSON.stringify(form.record.seen) }));
    await (answer.index === null ? game.go(overview) : openRecord(game, part, answer));
    if (action === "delete") offerUndo(game, say("step.delete", { card: form.record.name }));
  };
  async function remove() {
    await waitForSending();
    if (await confirmRemoval(game, id, [form.record.index])) await act("delete")();
  }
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
      button(say("edit.delete"), remove, ".danger"),
      id === "rules" || game.component(id)?.is_close_up ? "" : button(say("edit.print_one"), printOne),
    );
  }
  const back = id !== "-look" && drawLink(`edit.back_to.${overview}`, "check", game.link(overview), ".primary");
  const [top, headline, languages] = [h("div.editor-top"), heading(""), h("div")];
  form.onMoved = () => {
    const order = listInGalleryOrder(game, id, form.record.records);
    const position = order.indexOf(form.record.index);
    const linkToNeighbour = (key, signName, index) =>
      index !== undefined && drawLink(key, signName, game.link("edit", part, index), ".repeats");
    fill(
      top,
      fill(headline, formatTitle(game, id, form.record, position)),
      linkToNeighbour("edit.previous", "previous", order[position - 1]),
      linkToNeighbour("edit.next", "next", order[position + 1]),
      back,
    );
    fill(languages, drawLanguageSwitch(game, id, language, form.record));
  };
  form.onMoved();
  return [
    top,
    language && languages,
    profile === "shop" && banner(say("edit.for_shop")),
    record.spreadsheet && banner(say("edit.spreadsheet"), button(say("edit.convert"), act("convert"), ".primary")),
    form.element,
    !language && languages,
  ];
}

// A phone shows only the sign, and a wider screen only the words.
function drawLink(key, signName, href, look) {
  const link = linkButton([sign(signName), h("span", {}, say(key))], href, look);
  link.dataset.keep = key;
  return link;
}

// The gallery shows the rules as pages, which hold their sections in the order of the file.
/** @type {(game: Game, id: string, count: number) => number[]} */
function listInGalleryOrder(game, id, count) {
  const shown = id === "rules" ? [] : (game.component(id)?.pieces ?? []).flatMap(({ record }) => record ?? []);
  return [...new Set([...shown.filter((index) => index < count), ...Array(count).keys()])];
}

/** @type {(game: Game, id: string, record: GameRecord, position: number) => string} */
function formatTitle(game, id, record, position) {
  if (id.startsWith("-")) return say(id === "-look" ? "tab.look" : "rules.figures");
  const title = game.component(id)?.title;
  // Messages call a tile by its id.
  if (record.fields[0]?.is_on_preview) return `${title}: ${record.name}`;
  return say("edit.heading", { title, number: position + 1, count: record.records });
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
