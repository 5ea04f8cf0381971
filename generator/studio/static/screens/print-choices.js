// The choices for printing a game, or some pieces of it. Most are remembered, the printer's for every game.

import { languagesOf, say } from "../words.js";

/** @import { EarlierPrint } from "../types.d.ts" */

const ANSWERS = {
  profile: ["home", "shop"],
  sides: ["auto", "single", "duplex", "manual", "fold"],
  ink: ["colour", "saver"],
  flip: ["long", "short"],
  margin: ["10", "9", "7", "3"],
  cut_guides: ["false", "true"],
  gap: ["0", "4"],
  box: ["false", "true"],
  card_thickness: ["0.3", "0.2", "0.5"],
  booklet: ["false", "true"],
  proof: ["false", "true"],
};

// An order from a shop and a draft are made once. The next print is for playing again, and at home.
const FOR_ONE_VISIT = { profile: "home", copies: "", proof: "false" };
// Single pieces replace lost ones, so they need nothing around them.
const FOR_PIECES = { box: "false", booklet: "false" };

/** @type {{ path: string, chosen: object } | undefined} The answers of a user who has left to mend a problem. */
let interrupted;

export class Choices {
  /** @type {{ id: string, title: string }[]} Those of the chosen variants, as the last print has named them. */
  parts = [];
  /** @type {EarlierPrint | undefined} The print to compare with. It is for one visit only. */
  earlier;
  // What was chosen before the earlier print's choices took its place.
  own = {};

  /** @param {import("../game.js").Game} game */
  constructor(game, remembered, part, pieceIds) {
    this.game = game;
    const { paper, flip, right, down, margin, ...stored } = remembered;
    this.stored = stored;
    this.languages = languagesOf(game.about.languages);
    this.offered = { ...ANSWERS, paper: game.about.papers };
    const firsts = Object.fromEntries(Object.entries(this.offered).map(([name, answers]) => [name, answers[0]]));
    this.chosen = {
      ...firsts,
      right: "0",
      down: "0",
      omitted: [],
      variants: [],
      players: "",
      sets: "",
      ...remembered,
      ...FOR_ONE_VISIT,
    };
    const pieces = game.component(part)?.pieces.filter(({ id, face }) => pieceIds.includes(id) && face) ?? [];
    if (pieces.length) {
      const name = pieces.length === 1 ? pieces[0].name : say("print.pieces", { count: pieces.length });
      this.selection = { name, only: pieces.map(({ id }) => `${part}/${id}`).join() };
      Object.assign(this.chosen, FOR_PIECES);
    } else if (interrupted?.path === game.path) Object.assign(this.chosen, interrupted.chosen);
    interrupted = undefined;
    if (!this.languages.includes(this.chosen.language)) this.chosen.language = game.about.language;
    if (!game.about.most_players) this.chosen.players = "";
    this.resetUnofferedSides();
  }

  keepForReturn() {
    if (!this.selection && !this.earlier) interrupted = { path: this.game.path, chosen: this.chosen };
  }

  // Where no back carries content, "auto" is the same as "single". It stands for both, so that later answers print.
  answers(name) {
    const isSame = name === "sides" && !this.game.about.has_content_backs;
    return this.offered[name].filter((answer) => !(isSame && answer === "single"));
  }

  // The answer whose words this one is shown with.
  shownAs(answer) {
    return answer === "auto" && !this.game.about.has_content_backs ? "single" : answer;
  }

  /** @param {EarlierPrint | undefined} earlier */
  compareWith(earlier) {
    if (!this.earlier) this.own = { ...this.chosen };
    this.earlier = earlier;
    const taken = Object.entries(earlier?.choices ?? {}).map(([name, value]) => [
      name,
      Array.isArray(value) ? value : String(value),
    ]);
    Object.assign(this.chosen, this.own, earlier && { players: "", sets: "", omitted: [] }, Object.fromEntries(taken));
    this.resetUnofferedSides();
  }

  resetUnofferedSides() {
    if (!this.answers("sides").includes(this.chosen.sides)) this.chosen.sides = "auto";
  }

  get isAtHome() {
    return this.chosen.profile === "home";
  }

  get isProof() {
    return this.chosen.proof === "true";
  }

  get isBundle() {
    return !this.isAtHome && !this.isProof;
  }

  get isTwoSided() {
    return this.isAtHome && ["duplex", "manual"].includes(this.chosen.sides);
  }

  // Letter is shorter than A4, so its margin decides how many cards it holds.
  get asksMargin() {
    return this.isAtHome && this.chosen.paper === "letter";
  }

  // Single pieces replace lost ones, however many sets there are.
  get asksSets() {
    return this.isAtHome && !this.isProof && !this.selection;
  }

  get variants() {
    return this.game.about.variants.filter(({ id }) => this.chosen.variants.includes(id));
  }

  get values() {
    const { profile, language, players, paper, sides, ink, cut_guides, margin, flip, right, down } = this.chosen;
    const { gap, box, card_thickness, booklet, proof, copies } = this.chosen;
    return {
      box,
      booklet,
      proof,
      ...(this.earlier && { changed_since: this.earlier.digest }),
      ...(this.isAtHome ? { gap, card_thickness } : { copies }),
      profile,
      language,
      variants: this.variants.map(({ id }) => id).join(),
      players,
      ...(this.selection ? { only: this.selection.only } : { omit: this.chosen.omitted.join() }),
      ...(this.isAtHome && { paper, sides, ink, cut_guides }),
      ...(this.asksSets && { sets: this.chosen.sets }),
      ...(this.asksMargin && { margin }),
      ...(this.isTwoSided && { flip, right, down }),
    };
  }

  get fileName() {
    const { language, players, sets, paper, sides, ink, omitted } = this.chosen;
    const wanted = this.parts.filter(({ id }) => !omitted.includes(id));
    const some = wanted.length < this.parts.length && (wanted.length === 1 ? wanted[0].title : say("print.name.some"));
    const atHome = [paper.toUpperCase(), say(`print.name.${this.shownAs(sides)}`), say(`print.name.${ink}`)];
    const names = [
      this.game.name,
      ...this.variants.map(({ title }) => title),
      players && say("print.name.players", { players }),
      this.asksSets && Number(sets) > 1 && say("print.name.sets", { sets }),
      this.selection?.name ?? some,
      this.earlier && say("print.name.changes"),
      ...(this.isProof ? [say("print.name.proof")] : this.isAtHome ? atHome : [say("print.name.shop")]),
      language !== this.game.about.language && language,
    ];
    const stem = names.filter(Boolean).join("-");
    return `${stem.replace(/[^\p{L}\p{N}_-]+/gu, "-")}.${this.isBundle ? "zip" : "pdf"}`;
  }

  remember(name) {
    const { paper, flip, right, down, margin, ...own } = this.chosen;
    const isUsualPrint = this.isAtHome && !this.isProof && !this.earlier && !this.selection;
    if (name in FOR_ONE_VISIT || (name in own && !isUsualPrint)) return;
    if (name in own) return this.game.remember("print", Object.assign(this.stored, { [name]: own[name] }));
    Object.assign(this.own, { [name]: this.chosen[name] });
    return this.game.remember("printer", { paper, flip, right, down, margin });
  }
}
