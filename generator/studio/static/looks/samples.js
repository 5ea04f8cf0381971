// Pictures of a deck's own cards as a choice would make them. Only those in sight are drawn, one at a time.

import { fetchAnswer, refusal } from "../api.js";
import { h } from "../dom.js";

/** @import { Choice, Sample, SideName } from "./types.d.ts" */

/**
 * `card` counts on from the deck's fullest card, or is "longest". An urgent one is drawn before all others.
 * @typedef {{ path: string, stamp: string, sides: SideName[], choice?: Choice, card?: string, isUrgent?: boolean }} Order
 */

const KEPT = 150;
/** @type {Map<string, Sample>} */
const drawn = new Map();
/** @type {WeakMap<Element, { order: Order, show: (sample: Sample) => void }>} */
const waiting = new WeakMap();
/** @type {Set<Element>} */
const inSight = new Set();
let isDrawing = false;

const watcher = new IntersectionObserver(
  (changes) => {
    for (const { target, isIntersecting } of changes) {
      if (isIntersecting) inSight.add(target);
      else inSight.delete(target);
      if (!target.isConnected) watcher.unobserve(target);
    }
    drawNext();
  },
  { rootMargin: "120px" },
);

export const isDrawingSamples = () => isDrawing;

/** @param {Order} order */
const makeKey = ({ path, stamp, sides, card = "" }) => [path, stamp, sides, card].join(" ");

async function drawNext() {
  if (isDrawing) return;
  const element = [...inSight].find((own) => waiting.get(own)?.order.isUrgent) ?? [...inSight][0];
  if (!element) return;
  inSight.delete(element);
  watcher.unobserve(element);
  const job = waiting.get(element);
  isDrawing = true;
  try {
    const sample = job && element.isConnected && (drawn.get(makeKey(job.order)) ?? (await fetchSample(job.order)));
    if (sample && waiting.get(element) === job) job.show(sample);
  } finally {
    isDrawing = false;
    drawNext();
  }
}

/** @type {(order: Order) => Promise<Sample>} */
async function fetchSample(order) {
  const query = new URLSearchParams({ ...order.choice, sides: order.sides.join(), card: order.card ?? "" });
  try {
    const path = `${order.path}/sample?${query}`;
    /** @type {Sample} */
    const sample = await fetchAnswer({ method: "GET", path, isPicture: !order.isUrgent });
    // The game may have changed since the order was made.
    drawn.set(makeKey({ ...order, stamp: sample.stamp }), sample);
    for (const old of [...drawn.keys()].slice(0, -KEPT)) drawn.delete(old);
    return sample;
  } catch (error) {
    const { problems } = refusal(error);
    return { stamp: "", faces: {}, unprinted: [], is_too_full: false, is_other_shape: false, warnings: [], problems };
  }
}

/**
 * Calls `show` at once if the sample is known, and else when `element` has come into sight and it is drawn.
 * @type {(element: Element, order: Order, show: (sample: Sample) => void) => void}
 */
export function orderSample(element, order, show) {
  const known = drawn.get(makeKey(order));
  waiting.set(element, { order, show });
  watcher.unobserve(element);
  inSight.delete(element);
  if (known) show(known);
  else watcher.observe(element);
}

/** @type {(size: [number, number], shape: string) => HTMLElement} A card's outline, in which its picture appears. */
export function drawCard([width, height], shape) {
  const style = { "--ratio": `${width / height}` };
  const outline = shape === "hexagon" && width > height ? "lying-hexagon" : shape;
  return h(`span.look-card.${outline}`, { style }, h("span"));
}

/** @type {(card: HTMLElement, address: string | undefined, alt?: string) => void} */
export function showFace(card, address, alt = "") {
  card.classList.toggle("blank", !address);
  card.replaceChildren(address ? h("img", { src: address, alt, draggable: false }) : h("span"));
}
