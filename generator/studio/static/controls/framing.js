// Which part of a picture shows: its focus, set by dragging or with the arrow keys, and its zoom.

import { fill, h } from "../dom.js";
import { isFromLibrary } from "../picture-library/service.js";
import { picture } from "../pictures.js";
import { say } from "../words.js";

const STEP = 5;
const ARROWS = { ArrowLeft: [-STEP, 0], ArrowRight: [STEP, 0], ArrowUp: [0, -STEP], ArrowDown: [0, STEP] };
const ZOOMS = [1, 1.25, 1.5, 2, 3];

export function focus(field, { game, set, describedBy }) {
  let point = field.detail.focus ?? [50, 50];
  const pin = h("button.pin", {
    type: "button",
    "aria-label": say("edit.focus_keys"),
    "aria-describedby": describedBy,
  });
  const pad = h("div.focus-pad");
  const element = h("div", {}, h("span.label", {}, say("edit.focus")), pad);

  function move(to) {
    point = to.map((percent) => Math.round(Math.min(100, Math.max(0, percent))));
    Object.assign(pin.style, { left: `${point[0]}%`, top: `${point[1]}%` });
  }
  function follow({ clientX, clientY }) {
    const { left, top, width, height } = pad.getBoundingClientRect();
    move([((clientX - left) / width) * 100, ((clientY - top) / height) * 100]);
  }
  // Only once the finger is lifted: a message that then goes away would move the picture under it.
  const save = () => set(point.join(" "));
  // Only the pin takes a drag, so that a thumb on the picture still scrolls the page.
  pad.onclick = (event) => {
    if (event.target === pin) return;
    follow(event);
    save();
  };
  pin.onpointerup = save;
  pin.onpointerdown = (event) => pin.setPointerCapture(event.pointerId);
  pin.onpointermove = (event) => pin.hasPointerCapture(event.pointerId) && follow(event);
  pin.onkeydown = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    move(point.map((percent, at) => percent + ARROWS[event.key][at]));
    save();
  };
  move(point);

  let shownPicture = "";
  function update({ detail }) {
    // A picture of the library shows whole until it is enlarged.
    element.hidden = !detail.picture || (isFromLibrary(detail.picture) && !(detail.zoom > 1));
    if (detail.picture && shownPicture !== detail.picture)
      fill(pad, picture("img", `${game.path}/picture?name=${encodeURIComponent(detail.picture)}`), pin);
    shownPicture = detail.picture;
  }
  return { element, update };
}

export function zoom(field, { set, describedBy }) {
  const chosen = field.detail.zoom ?? 1;
  const options = [...new Set([0, ...ZOOMS, chosen])].map((factor) => {
    const percent = `${Math.round(factor * 100)} %`;
    const [value, label] = factor
      ? [percent, factor === 1 ? say("edit.zoom_none") : percent]
      : ["whole", say("edit.whole")];
    return h("option", { value, selected: factor === chosen }, label);
  });
  const select = h(
    "select",
    { onchange: (event) => set(event.target.value), "aria-describedby": describedBy },
    options,
  );
  const element = h("div", {}, h("label", {}, h("span.label", {}, say("edit.zoom")), select));
  return { element, update: ({ detail }) => element.toggleAttribute("hidden", !detail.picture) };
}
