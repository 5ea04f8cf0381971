// The deck's card as it is now, front and back. It stays in sight while the choices scroll.

import { fill, h } from "../dom.js";
import { remark, signButton } from "../notices.js";
import { say } from "../words.js";
import { drawCard, orderSample, showFace } from "./samples.js";

/** @import { Looks, Sample, SideName } from "./types.d.ts" */

/** @type {SideName[]} */
const SIDES = ["front", "back"];

export class Stage {
  cards = h("div.look-faces");
  previous = signButton("previous", say("looks.previous"), () => this.turn(-1), ".repeats");
  next = signButton("next", say("looks.next"), () => this.turn(1), ".repeats");
  // Here it takes room from the cards, and so never moves the pictures that someone is tapping.
  loss = h("div.look-loss", { role: "status" });
  element = h("div.look-stage", {}, h("div.pager", {}, this.previous, this.cards, this.next), this.loss);
  card = 0;

  /**
   * @param {string} path
   * @param {(sample: Sample) => void} onSample
   */
  constructor(path, onSample) {
    this.path = path;
    this.onSample = onSample;
  }

  turn(step) {
    this.card += step;
    if (this.looks) this.show(this.looks);
  }

  // The old pictures stay until the new ones are there.
  /** @param {Looks} looks */
  show(looks) {
    this.looks = looks;
    this.previous.hidden = this.next.hidden = looks.cards < 2;
    if (!this.cards.children.length) fill(this.cards, drawCard(looks.size, looks.shape));
    this.cards.setAttribute("aria-busy", "true");
    const order = { path: this.path, stamp: looks.stamp, sides: SIDES, card: `${this.card || ""}`, isUrgent: true };
    orderSample(this.cards, order, (sample) => {
      const cards = SIDES.filter((side) => side === "front" || sample.faces[side]).map((side) => {
        const card = drawCard(looks.size, looks.shape);
        showFace(card, sample.faces[side], say(`looks.side.${side}`));
        return card;
      });
      fill(this.cards, cards).setAttribute("aria-busy", "false");
      const names = sample.unprinted.join(", ");
      fill(this.loss, names && remark("p", "warning", say("looks.unprinted", { names })));
      this.onSample(sample);
    });
  }
}
