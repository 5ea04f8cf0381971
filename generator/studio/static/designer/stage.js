// The card as the engine draws it, and over it the trim, the safe area, the faults and the selected box's handles.

import { fill, h } from "../dom.js";
import { replacePicture } from "../pictures.js";
import { say } from "../words.js";
import { findBounds, findMiddle, listCorners, listHandles } from "./geometry.js";
import { listBoxes, writeFrame } from "./layout.js";

/** @import { Session } from "./session.js" */
/** @import { Box, Dragged, Frame, Point } from "./types.d.ts" */

const HANDLE_PX = matchMedia("(pointer: coarse)").matches ? 7 : 5;

/** @type {(spec: string, attributes?: Record<string, string | number>) => SVGElement} */
function draw(spec, attributes = {}) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** @type {(look: string, ...outlines: Point[][]) => SVGElement} */
const drawPath = (look, ...outlines) =>
  draw(`path.${look}`, { d: outlines.map((own) => `M${own.join(" ")}z`).join("") });

export class Stage {
  preview = h("img.preview", { alt: say("edit.preview"), draggable: false });
  // A cut-out of the preview. It stands in for a box that has moved, until the engine has drawn that.
  standIn = h("img.stand-in", { alt: "", draggable: false, hidden: true });
  overlay = draw("svg", { "aria-hidden": "true" });
  card = h("div.card", {}, this.preview, this.standIn, this.overlay);
  element = h(
    "div.canvas",
    { tabIndex: 0, role: "application", "aria-label": say("designer.canvas") },
    h("div.card-room", {}, this.card),
  );
  /** @type {Dragged | undefined} */
  dragged;
  // The length of a pixel on the card, and the part of the card's plane that is in sight.
  pixel = 1;
  /** @type {Frame} */
  room = { x: 0, y: 0, width: 0, height: 0, turn: 0 };
  /** @type {Box[]} As the preview shows them. */
  #drawnBoxes = [];

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    session.listeners.add(() => this.show());
    new ResizeObserver(() => this.measure()).observe(this.element);
    this.preview.onload = () => {
      this.#drawnBoxes = listBoxes(session.record.seen.cells);
      this.showOverlay();
    };
    this.show();
  }

  get area() {
    return findBounds(this.session.design.outlines.bleed);
  }

  /** @type {(event: { clientX: number, clientY: number }) => Point} */
  locate({ clientX, clientY }) {
    const [{ left, top, width }, area] = [this.card.getBoundingClientRect(), this.area];
    const pixel = area.width / width;
    return [area.x + (clientX - left) * pixel, area.y + (clientY - top) * pixel];
  }

  measure() {
    const { left, top, right, bottom } = this.element.getBoundingClientRect();
    if (!this.card.offsetWidth) return;
    this.pixel = this.area.width / this.card.getBoundingClientRect().width;
    this.room = findBounds([
      this.locate({ clientX: left, clientY: top }),
      this.locate({ clientX: right, clientY: bottom }),
    ]);
    this.showOverlay();
  }

  show() {
    const [{ x, y, width, height }, [source]] = [this.area, this.session.record.previews];
    if (this.overlay.getAttribute("viewBox") !== `${x} ${y} ${width} ${height}`) {
      this.overlay.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
      this.element.style.setProperty("--ratio", String(width / height));
      this.measure();
    }
    // A layout that cannot be drawn keeps its last picture, faded, to be mended on.
    this.preview.classList.toggle("outdated", !source);
    if (source && this.preview.src !== source) replacePicture(this.preview, source);
    else if (this.preview.complete) this.#drawnBoxes = listBoxes(this.session.record.seen.cells);
    this.showOverlay();
  }

  showOverlay() {
    const { design, boxes, selected, check } = this.session;
    const { bleed, trim, safe } = design.outlines;
    /** @param {Box} box */
    const findFrame = (box) => (box === selected && this.dragged?.frame) || box.frame;
    const marks = boxes.map((box) => {
      const levels = check?.problems.filter((problem) => problem.box === box.key).map(({ level }) => level) ?? [];
      if (levels.length) return drawPath(`fault.${levels.sort()[0]}`, listCorners(findFrame(box)));
      const isBlank = design.empty.includes(box.key) && !design.absent.includes(box.key) && !box.settings.hidden;
      return isBlank && drawPath("blank", listCorners(findFrame(box)));
    });
    const { x, y, width, height } = this.area;
    const guides = this.dragged && [
      this.dragged.guides.x.map((at) => draw("path.guide", { d: `M${at} ${y}v${height}` })),
      this.dragged.guides.y.map((at) => draw("path.guide", { d: `M${x} ${at}h${width}` })),
    ];
    fill(
      this.overlay,
      [
        drawPath("bleed", bleed, trim),
        drawPath("underlay", trim, safe),
        drawPath("trim", trim),
        drawPath("safe", safe),
        marks,
        guides,
      ],
      selected && this.#drawSelection(selected, findFrame(selected)),
    );
    this.#showStandIn(selected && findFrame(selected));
  }

  /** @type {(box: Box, frame: Frame) => unknown[]} */
  #drawSelection(box, frame) {
    const handles = box.settings.locked ? [] : listHandles(frame, this.pixel, this.room);
    const isFaulty = this.session.check?.problems.some((problem) => problem.box === box.key);
    return [
      !isFaulty && drawPath("halo", listCorners(frame)),
      drawPath(isFaulty ? "selection.faulty" : "selection", listCorners(frame)),
      handles.map(({ grip, at: [cx, cy] }) => {
        if (grip !== "turn") return draw("circle.handle", { cx, cy, r: HANDLE_PX * this.pixel });
        const arrow = {
          d: "M4.5 2A5 5 0 1 1 4-3M4.5-6v3.5H1",
          transform: `translate(${cx} ${cy}) scale(${this.pixel})`,
        };
        return [draw("circle.handle.turn", { cx, cy, r: 11 * this.pixel }), draw("path.turn-arrow", arrow)];
      }),
    ];
  }

  /** @param {Frame | undefined} frame */
  #showStandIn(frame) {
    const drawn = this.#drawnBoxes.find(({ key }) => key === this.session.view.selected)?.frame;
    const isAhead = frame && drawn && JSON.stringify(writeFrame(frame)) !== JSON.stringify(writeFrame(drawn));
    this.standIn.hidden = !isAhead || !this.preview.src;
    if (!isAhead) return;
    if (this.standIn.src !== this.preview.src) this.standIn.src = this.preview.src;
    /** @type {(point: Point, sign?: number) => string[]} */
    const toPixels = ([x, y], sign = 1) =>
      [x - this.area.x, y - this.area.y].map((mm) => `${(sign * mm) / this.pixel}px`);
    this.standIn.style.clipPath = `polygon(${listCorners(drawn).map((corner) => toPixels(corner).join(" "))})`;
    this.standIn.style.transform = `translate(${toPixels(findMiddle(frame))}) rotate(${frame.turn}deg)
      scale(${frame.width / drawn.width}, ${frame.height / drawn.height})
      rotate(${-drawn.turn}deg) translate(${toPixels(findMiddle(drawn), -1)})`;
  }
}
