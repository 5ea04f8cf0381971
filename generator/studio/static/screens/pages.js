// A task's pages as small pictures, each of which opens large.

import { button, fill, h } from "../dom.js";
import { dialog, signButton } from "../notices.js";
import { picture, thumbnail } from "../pictures.js";
import { say } from "../words.js";
import { panZoom } from "./pan-zoom.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

function drawPage(path, index, isSmall = false) {
  const [address, alt] = [`${path}/pages/${index}`, say("page", { number: index + 1 })];
  return isSmall ? thumbnail(address, alt) : picture("img", address, { alt });
}

// The pages are one stop for the Tab key, however many there are. The arrow keys go from one to the next.
export function drawPages({ path, pages: count }, look = "") {
  const buttons = Array.from({ length: count }, (_, index) => {
    const element = button(drawPage(path, index, look !== ".single"), () => showLarge(path, count, index));
    return Object.assign(element, { tabIndex: index ? -1 : 0 });
  });
  function onkeydown(event) {
    const next = buttons[buttons.indexOf(event.target) + STEPS[event.key]];
    if (!next) return;
    event.preventDefault();
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  }
  return h(`div.pages${look}`, { onkeydown }, buttons);
}

function showLarge(path, count, first) {
  const [sheet, place] = [h("div"), h("b", { role: "status" })];
  const frame = h("div.close-up.zoomable", {}, sheet);
  const view = panZoom(frame, sheet);
  let index = first;
  function turn(step) {
    index = (index + step + count) % count;
    fill(sheet, drawPage(path, index));
    fill(place, say("pages.place", { number: index + 1, count }));
    view.reset();
  }
  turn(0);
  const [previous, next] = Object.entries({ previous: -1, next: 1 }).map(([name, step]) =>
    signButton(name, say(`pages.${name}`), () => turn(step), ".repeats"),
  );
  const onkeydown = ({ key }) => STEPS[key] && turn(STEPS[key]);
  return dialog([count > 1 && h("div.pager", { onkeydown }, previous, place, next), frame]);
}
