// The playing table: the laid tiles, and a dot wherever the drawn one may go.
// A mouse or a key lays it at once. A finger first shows where it would lie.

import { button, fill, h } from "../../../dom.js";
import { panZoom } from "../../../screens/pan-zoom.js";
import { say } from "../../../words.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// How far the mouse must move after a click before the next tile follows it.
const LET_GO_PX = 24;

export class Table {
  board = h("div.table");
  felt = h("div.felt", {}, this.board);
  view = panZoom(this.felt, this.board);
  confirm = button(say("pipes.play.confirm"), () => this.pointed && this.lay(this.pointed.place), ".primary");
  /** @type {{ x: number, y: number, place: object, box: object, element: HTMLElement }[]} */
  spots = [];
  /** @type {Table["spots"][number] | undefined} */
  pointed;
  /** @type {{ x: number, y: number } | undefined} */
  clicked;
  isTouched = false;

  constructor(lay) {
    this.lay = lay;
    const control = (sign, key, press) => {
      const element = button(sign, press, ".repeats");
      element.setAttribute("aria-label", say(`pipes.play.${key}`));
      return element;
    };
    const zoom = [
      control("+", "zoom_in", () => this.view.zoom(1.4)),
      control("−", "zoom_out", () => this.view.zoom(1 / 1.4)),
      control(say("pipes.play.whole"), "whole", () => this.view.reset()),
    ];
    this.element = h("div.playground", {}, this.felt, h("div.row.zoom", {}, zoom));
    this.felt.onpointerdown = (event) => {
      this.isTouched = event.pointerType !== "mouse";
    };
    this.felt.onpointermove = (event) => event.pointerType === "mouse" && this.hover(event);
    this.felt.onpointerleave = (event) => event.pointerType === "mouse" && this.point(undefined);
    this.felt.onclick = (event) => this.click(event);
  }

  show(position, face, turn) {
    const byKeys = this.board.querySelector(":focus-visible");
    const [columns, rows] = position.tile;
    const [width, height] = turn % 2 ? [rows, columns] : [columns, rows];
    const rim = Math.max(columns, rows);
    const [left, top, across, down] = position.box;
    const whole = { x: left - rim, y: top - rim, width: across + 2 * rim, height: down + 2 * rim };
    const share = (length, of) => `${(100 * length) / of}%`;
    const centreOn = (x, y, wide, tall) => ({
      left: share(x - whole.x, whole.width),
      top: share(y - whole.y, whole.height),
      width: share(wide, whole.width),
      height: share(tall, whole.height),
    });
    this.ghost = h("div.ghost", { style: { rotate: `${turn * 90}deg` } }, face);
    this.spots = position.places
      .filter((place) => place.turn === turn)
      .map((place) => {
        const [x, y] = [place.x + width / 2, place.y + height / 2];
        const style = centreOn(x, y, 0.9, 0.9);
        const element = h("button.spot", { type: "button", "aria-label": say("pipes.play.spot", place), style });
        const spot = { x, y, place, element, box: centreOn(x, y, columns, rows) };
        element.onfocus = () => element.matches(":focus-visible") && this.point(spot);
        return spot;
      });
    const style = centreOn(left + across / 2, top + down / 2, across, down);
    const laid = h("img", { src: position.picture, alt: say("pipes.play.table"), draggable: false, style });
    this.board.style.setProperty("--shape", whole.width / whole.height);
    fill(this.board, laid, this.ghost, ...this.spots.map((spot) => spot.element));
    this.point(undefined);
    if (byKeys) this.spots[0]?.element.focus({ preventScroll: true });
  }

  point(spot) {
    this.pointed = spot;
    this.confirm.hidden = !(spot && this.isTouched);
    if (this.ghost) this.ghost.hidden = !spot;
    if (spot) Object.assign(this.ghost.style, spot.box);
  }

  hover({ clientX, clientY, target }) {
    if (this.clicked && Math.hypot(clientX - this.clicked.x, clientY - this.clicked.y) < LET_GO_PX) return;
    this.clicked = undefined;
    this.point(this.spots.find(({ element }) => element === target));
  }

  click({ detail, clientX: x, clientY: y, target }) {
    if (detail && this.isTouched) {
      const distance = ({ element }) => {
        const box = element.getBoundingClientRect();
        return Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y);
      };
      return this.point([...this.spots].sort((one, two) => distance(one) - distance(two))[0]);
    }
    const spot = this.spots.find(({ element }) => element === target);
    this.clicked = { x, y };
    return spot && this.lay(spot.place);
  }

  // The arrow keys go to the nearest dot in their direction, wherever the focus is.
  key(event) {
    if (!ARROWS[event.key] || !this.spots.length) return;
    event.preventDefault();
    const from = this.spots.find(({ element }) => element === event.target);
    const [right, down] = ARROWS[event.key];
    const ahead = ({ x, y }) => (from ? (x - from.x) * right + (y - from.y) * down : 1);
    const aside = ({ x, y }) => (from ? Math.abs((x - from.x) * down + (y - from.y) * right) : 0);
    const distance = (spot) => ahead(spot) + 3 * aside(spot);
    const [next] = this.spots.filter((spot) => ahead(spot) > 0).sort((one, two) => distance(one) - distance(two));
    if (!next) return;
    next.element.focus({ preventScroll: true });
    this.point(next);
    this.view.bringInSight(next.element);
  }
}
