// A rule's text as the editor shows it, and the way back to its source.
// The editor sees only the words of one edition. The code, and the words of other editions, stay where they were.

/**
 * A letter, or anything else that is edited as a whole. `shown` is one character, or empty if it is hidden.
 * @typedef {{ source: string, shown: string, conditions: number[], isBoldMark?: boolean }} Unit
 * @typedef {import("../types.d.ts").WordingPart} Part
 */

// Each figure or icon is shown as one character from here on, which no font uses.
const FIRST_ATOM = 0xe000;
const PIECES = /\\.|\*\*|\{[\p{L}][\p{L}\d_-]*\}|[\s\S]/gu;

export class Wording {
  /** @type {Map<string, Part>} */
  atoms = new Map();

  /** @param {Part[]} parts */
  constructor(parts) {
    /** @type {Unit[]} */
    this.units = parts.flatMap((part) => this.split(part));
    const marks = this.units.filter((unit) => unit.isBoldMark);
    // Stars without a partner print as stars.
    if (marks.length % 2) {
      const stars = [..."**"].map((star) => ({
        source: star,
        shown: star,
        conditions: marks.at(-1)?.conditions ?? [],
      }));
      this.units = this.units.flatMap((unit) => (unit === marks.at(-1) ? stars : unit));
    }
  }

  /** @type {(part: Part) => Unit[]} */
  split(part) {
    const { source, kind, conditions } = part;
    if (kind === "hidden") return [{ source, shown: "", conditions }];
    if (kind === "figure") return [{ source, shown: this.addAtom(part), conditions }];
    return (source.match(PIECES) ?? []).flatMap((piece) => {
      if (piece === "**") return [{ source: piece, shown: "", conditions, isBoldMark: true }];
      if (/^\{.+\}$/.test(piece)) return this.split({ ...part, source: piece, shown: piece, kind: "figure" });
      return piece.split("").map((letter) => ({ source: letter, shown: letter, conditions }));
    });
  }

  /** @param {Part} part */
  addAtom(part) {
    const sign = String.fromCharCode(FIRST_ATOM + this.atoms.size);
    this.atoms.set(sign, part);
    return sign;
  }

  get shown() {
    return this.units.map((unit) => unit.shown).join("");
  }

  listShownIndices() {
    return this.units.flatMap((unit, at) => (unit.shown ? [at] : []));
  }

  // Takes over what the editor shows now.
  follow(text) {
    const before = this.shown;
    const most = Math.min(before.length, text.length);
    let [start, tail] = [0, 0];
    while (start < most && before[start] === text[start]) start += 1;
    while (tail < most - start && before.at(-1 - tail) === text.at(-1 - tail)) tail += 1;
    this.replace(start, before.length - tail, text.slice(start, text.length - tail));
  }

  // New letters take the place of the first one that they replace, or else join the letter before them.
  replace(start, end, text) {
    const shown = this.listShownIndices();
    const at = end > start || !start ? (shown[start] ?? 0) : shown[start - 1] + 1;
    const gone = new Set(shown.slice(start, end).map((index) => this.units[index]));
    const emptied = end > start ? this.findEmptiedConditions(shown, start, end) : [];
    const isKept = (unit) => !gone.has(unit) && !unit.conditions.some((condition) => emptied.includes(condition));
    const neighbour = this.units[end > start || !start ? at : at - 1];
    const conditions = (neighbour?.conditions ?? []).filter((condition) => !emptied.includes(condition));
    const added = text.split("").map((letter) => {
      const atom = this.atoms.get(letter);
      return { source: atom?.source ?? letter, shown: letter, conditions };
    });
    this.units = [...this.units.slice(0, at).filter(isKept), ...added, ...this.units.slice(at).filter(isKept)];
  }

  // A condition that lies wholly in a deleted passage goes with it, or other editions would print scraps of that
  // passage. One around the whole text stays, since it says when the section is printed.
  findEmptiedConditions(shown, start, end) {
    const [first, last] = [start ? shown[start] : 0, end < shown.length ? shown[end - 1] : this.units.length];
    const outside = this.units.filter((_, at) => at < first || at > last).flatMap((unit) => unit.conditions);
    const isAroundAll = (condition) => shown.every((at) => this.units[at].conditions.includes(condition));
    const all = new Set(this.units.flatMap((unit) => unit.conditions));
    return [...all].filter((condition) => !outside.includes(condition) && !isAroundAll(condition));
  }

  // Makes the letters from `start` to `end` bold, or plain again if any of them is bold.
  toggleBold(start, end) {
    const shown = this.listShownIndices();
    const [first, last] = [shown[start], shown[end - 1]];
    const marks = this.units.flatMap((unit, at) => (unit.isBoldMark ? [at] : []));
    const touched = marks.filter((_, at) => marks[at - (at % 2)] < last && marks[at - (at % 2) + 1] > first);
    if (touched.length) {
      this.units = this.units.filter((_, at) => !touched.includes(at));
      return;
    }
    // Each edition must get both marks, so a passage is marked anew wherever a condition begins or ends.
    const makeMark = ({ conditions }) => ({ source: "**", shown: "", conditions, isBoldMark: true });
    const isChosen = (at) => at >= first && at <= last && Boolean(this.units[at].shown);
    this.units = this.units.flatMap((unit, at) => [
      ...(isChosen(at) && !isChosen(at - 1) ? [makeMark(unit)] : []),
      unit,
      ...(isChosen(at) && !isChosen(at + 1) ? [makeMark(unit)] : []),
    ]);
  }

  get source() {
    const { units } = this;
    const runs = [""];
    units.forEach((unit, at) => {
      // What is typed is never code.
      const opensCode = unit.source === "{" && /^[{%#]/.test(units[at + 1]?.source ?? "");
      if (unit.isBoldMark) runs.push("");
      else runs[runs.length - 1] += opensCode ? '{{ "{" }}' : unit.source;
    });
    // Stars count only next to a word, and only within a line.
    const embolden = (run) => run.replace(/\S(?:.*\S)?/g, (words) => `**${words}**`);
    return runs.map((run, at) => (at % 2 ? embolden(run) : run)).join("");
  }
}
