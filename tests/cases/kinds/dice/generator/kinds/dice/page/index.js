import { h, question } from "../../../dom.js";
import { askKind } from "../../../kinds.js";
import { say } from "../../../words.js";

function stars(field, { label, set }) {
  const answers = [1, 2, 3].map((count) => ["*".repeat(count), say("dice.stars", { count })]);
  return { element: question(label, answers, field.value, set) };
}

async function roll(game) {
  return h("p.rolled", {}, say("dice.rolled", await askKind(game, "dice", "roll")));
}

export const controls = { stars };
export const screens = { roll };
