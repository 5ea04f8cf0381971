// What the buttons for bold, italics and icons do to a text. It writes what text/markup.py reads.

/**
 * @typedef {object} Replacement The text from `from` to `to` becomes `text`, and then `start` to `end` is selected.
 * @property {number} from
 * @property {number} to
 * @property {string} text
 * @property {number} start
 * @property {number} end
 */

const WORD_BEFORE = /[\p{L}\p{N}]*$/u;
const WORD_AFTER = /^[\p{L}\p{N}]*/u;
// The signs of a list's item stay outside the stars.
const LINE = /^(\s*(?:(?:[-•]|\d+\.)\s+)?)(.*?)(\s*)$/;
// What the game fills in, and an icon. Stars inside either would break it.
const UNBREAKABLE = /\{\{.*?\}\}|\{%.*?%\}|\{\p{L}[\p{L}\p{N}_-]*\}/gu;

const measure = (pattern, text) => pattern.exec(text)[0].length;

// Three stars are bold and italics at once.
const hasStyle = (stars, mark) => stars === mark.length || stars === 3;

const countStars = (text) => Math.min(measure(/^\**/, text), measure(/\**$/, text));

// Widens the selection to the word at the caret and to whole icons, and narrows it to what is not blank.
function findWords(value, start, end) {
  let [from, to] = [start, end];
  if (from === to) {
    from -= measure(WORD_BEFORE, value.slice(0, from));
    to += measure(WORD_AFTER, value.slice(to));
  }
  for (const { 0: whole, index } of value.matchAll(UNBREAKABLE)) {
    if (index < to && from < index + whole.length)
      [from, to] = [Math.min(from, index), Math.max(to, index + whole.length)];
  }
  const chosen = value.slice(from, to);
  return chosen.trim() ? [from + measure(/^\s*/, chosen), to - measure(/\s*$/, chosen)] : [to, to];
}

/**
 * Turns a style on or off for the selection. Where there is no word, it writes `sample` to be typed over.
 * @param {"*" | "**"} mark
 * @returns {Replacement}
 */
export function toggleStyle(value, start, end, mark, sample) {
  const [from, to] = findWords(value, start, end);
  const [before, words, after] = [value.slice(0, from), value.slice(from, to) || sample, value.slice(to)];
  const replace = (opening, closing, left = 0, right = 0) => ({
    from: from - left,
    to: to + right,
    text: opening + words + closing,
    start: from - left + opening.length,
    end: from - left + opening.length + words.length,
  });
  if (before.endsWith(`{${mark}`) && after.startsWith("}")) return replace("", "", mark.length + 1, 1);
  if (hasStyle(Math.min(measure(/\**$/, before), measure(/^\**/, after)), mark))
    return replace("", "", mark.length, mark.length);
  if (words.includes("\n") || words.includes("*") || LINE.exec(words)?.[1]) {
    const text = toggleLines(words, mark);
    return { from, to, text, start: from, end: from + text.length };
  }
  // Stars count only at the edge of a word. Braces hold anywhere.
  const isInsideWord = measure(WORD_BEFORE, before) || measure(WORD_AFTER, after);
  return isInsideWord ? replace(`{${mark}`, "}") : replace(mark, mark);
}

function toggleLines(text, mark) {
  const lines = text.split("\n").map((line) => LINE.exec(line)?.slice(1) ?? ["", line, ""]);
  const isOn = lines.every(([, words]) => !words || hasStyle(countStars(words), mark));
  const toggle = (words) => (isOn ? removeStyle(words, mark) : mark + removeStyle(words, mark) + mark);
  return lines.map(([head, words, tail]) => head + (words && toggle(words)) + tail).join("\n");
}

// Single stars between letters, as in "Spieler*innen", are not a style and stay.
function removeStyle(text, mark) {
  return text.replace(/(?<![\p{L}\p{N}*])(\*{1,3})(?=[^\s*])(.*?[^\s*])\1(?![\p{L}\p{N}*])/gu, (whole, stars, words) =>
    hasStyle(stars.length, mark) ? whole.slice(mark.length, -mark.length) : stars + removeStyle(words, mark) + stars,
  );
}

/**
 * Puts an icon after the selection, so that no text is lost.
 * @returns {Replacement}
 */
export function insertIcon(value, end, name) {
  const around = [...value.matchAll(UNBREAKABLE)].find(
    ({ 0: whole, index }) => index < end && end < index + whole.length,
  );
  const at = around ? around.index + around[0].length : end;
  const text = `{${name}}`;
  return { from: at, to: at, text, start: at + text.length, end: at + text.length };
}
