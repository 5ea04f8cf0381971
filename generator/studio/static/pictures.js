// Pictures that the service draws. A worker draws only those in sight, a few at a time.
// Until a picture is there, and if it fails, its `data-state` makes the style sheet show its empty shape.

import { fetchBody, refusal, transport } from "./api.js";
import { h } from "./dom.js";

const AT_ONCE = 2;
const KEPT = 400;
const THUMBNAIL_PIXELS = 600;
const PRESSURE_BYTES = 32e6;
const PRESSURE_BUFFERS_KEPT = 3;
const drawn = new Map();
/** @type {WeakMap<Element, string>} The service's path for each image. */
const paths = new WeakMap();
const inSight = new Set();
let drawing = 0;
let memoryPressure = [];

const watcher = new IntersectionObserver(
  (changes) => {
    for (const { target, isIntersecting } of changes) {
      if (isIntersecting) inSight.add(target);
      else inSight.delete(target);
    }
    drawNext();
  },
  { rootMargin: "200px" },
);

async function drawNext() {
  const [image] = inSight;
  if (!image || drawing >= AT_ONCE) return;
  inSight.delete(image);
  watcher.unobserve(image);
  const path = paths.get(image);
  drawing += 1;
  drawNext();
  try {
    if (image.isConnected) image.src = drawn.get(path) ?? (await draw(path));
  } catch (error) {
    image.dataset.state = "failed";
    image.title = refusal(error).message;
  } finally {
    drawing -= 1;
    drawNext();
  }
}

async function draw(path) {
  const address = URL.createObjectURL(await fetchBody({ method: "GET", path, isPicture: true }));
  // Any other path may give another picture next time.
  const key = /^(art|tasks)\/|\?stamp=/.test(path) ? path : address;
  drawn.set(key, address);
  for (const [old, oldAddress] of [...drawn].slice(0, -KEPT)) {
    URL.revokeObjectURL(oldAddress);
    drawn.delete(old);
  }
  return address;
}

export function picture(spec, path, properties = {}) {
  const image = h(spec, { alt: "", loading: "lazy", draggable: false, ...properties });
  paths.set(image, path);
  image.addEventListener("load", () => image.removeAttribute("data-state"));
  image.addEventListener("error", () => image.setAttribute("data-state", "failed"));
  const address = transport.findAddress(path) ?? drawn.get(path);
  if (address) image.src = address;
  else watcher.observe(image);
  if (!image.naturalWidth) image.dataset.state = "pending";
  return image;
}

export const art = (name, look = "icon") => picture(`img.${look}`, `art/${name}`);

// A browser keeps an SVG picture as a document, which takes 20 MB for a sheet of cards. A canvas takes 1 MB.
export function thumbnail(path, alt) {
  const image = picture("img", path, { alt });
  image.addEventListener("load", () => {
    const scale = THUMBNAIL_PIXELS / Math.max(image.naturalWidth, image.naturalHeight);
    const [width, height] = [image.naturalWidth, image.naturalHeight].map((length) => Math.ceil(length * scale));
    const canvas = h("canvas", { width, height, role: "img", "aria-label": alt });
    canvas.getContext("2d").drawImage(image, 0, 0, width, height);
    image.replaceWith(canvas);
    encourageCollection();
  });
  return image;
}

export function replacePicture(image, src) {
  image.src = src;
  encourageCollection();
}

// Chromium does not count the memory of the SVG pictures that it has dropped. It lets hundreds pile up, and then stops
// for half a second to collect them. Buffers do count, so with these it collects often and briefly.
// They are never written to, so they take no real memory. With buffers of 4 MB, the tab still grew by 1 MB a picture.
function encourageCollection() {
  memoryPressure = [...memoryPressure.slice(1 - PRESSURE_BUFFERS_KEPT), new ArrayBuffer(PRESSURE_BYTES)];
}
