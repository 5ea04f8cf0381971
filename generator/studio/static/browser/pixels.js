// What host/browser_pixels.py leaves to the browser: decoding photos, and drawing effects with resvg.

import { fillCorners } from "./corners.js";

const SHARPEN_RADIUS = 4;
const SAMPLE_PIXELS = 128;

export class UnusableCanvas extends Error {}

function makeCanvas(width, height) {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new UnusableCanvas();
  context.imageSmoothingQuality = "high";
  return context;
}

// Against fingerprinting, some browsers give noise in place of a canvas's pixels.
function checkCanvas() {
  const context = makeCanvas(4, 4);
  context.fillStyle = "#808080";
  context.fillRect(0, 0, 4, 4);
  if (context.getImageData(0, 0, 4, 4).data.some((value, at) => at % 4 < 3 && Math.abs(value - 128) > 4))
    throw new UnusableCanvas();
}

// In halves, since one long step would skip most pixels.
function scaleTo(image, width, height) {
  const isFar = image.width > 2 * width && image.height > 2 * height;
  const context = isFar
    ? makeCanvas(Math.ceil(image.width / 2), Math.ceil(image.height / 2))
    : makeCanvas(width, height);
  context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  return isFar ? scaleTo(context.canvas, width, height) : context;
}

// `box` is in shares of the photo's width and height.
function cropTo(image, box) {
  const [left, top, width, height] = box.map((share, at) => Math.round(share * (at % 2 ? image.height : image.width)));
  if (width === image.width && height === image.height) return image;
  const context = makeCanvas(width, height);
  context.drawImage(image, -left, -top);
  return context.canvas;
}

// Opaque inside the polygons and up to `margin` pixels around them. The canvas covers `box`.
function drawOutline(polygons, { width, height }, [left, top, across, down], margin) {
  const context = makeCanvas(width, height);
  Object.assign(context, { lineWidth: 2 * margin, lineJoin: "round" });
  for (const polygon of polygons) {
    context.beginPath();
    for (const [x, y] of polygon) context.lineTo(((x - left) / across) * width, ((y - top) / down) * height);
    context.closePath();
    context.fill();
    context.stroke();
  }
  return context;
}

function keepInside(context, mask) {
  context.globalCompositeOperation = "destination-in";
  context.drawImage(mask.canvas, 0, 0);
  return context;
}

// Each area is where all of its outlines overlap.
function keepAreas(context, areas, box, margin) {
  const shown = makeCanvas(context.canvas.width, context.canvas.height);
  for (const outlines of areas) {
    const masks = outlines.map((polygons) => drawOutline(polygons, context.canvas, box, margin));
    shown.drawImage(masks.reduce(keepInside).canvas, 0, 0);
  }
  keepInside(context, shown);
}

// A JPEG would turn what is transparent black.
function putOnWhite(context) {
  Object.assign(context, { globalCompositeOperation: "destination-over", fillStyle: "white" });
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
}

// Grey, sharpened, and no darker than `darkest`.
function makePale(context, darkest) {
  const { width, height } = context.canvas;
  const small = scaleTo(context.canvas, Math.ceil(width / SHARPEN_RADIUS / 2), Math.ceil(height / SHARPEN_RADIUS / 2));
  const blurred = scaleTo(small.canvas, width, height).getImageData(0, 0, width, height).data;
  const image = context.getImageData(0, 0, width, height);
  const grey = (data, at) => 0.299 * data[at] + 0.587 * data[at + 1] + 0.114 * data[at + 2];
  for (let at = 0; at < blurred.length; at += 4) {
    const sharp = Math.max(0, 3 * grey(image.data, at) - 2 * grey(blurred, at));
    image.data.fill(darkest + (sharp * (255 - darkest)) / 255, at, at + 3);
  }
  context.putImageData(image, 0, 0);
}

function isOpaque(bitmap) {
  const context = makeCanvas(SAMPLE_PIXELS, SAMPLE_PIXELS);
  context.drawImage(bitmap, 0, 0, SAMPLE_PIXELS, SAMPLE_PIXELS);
  return context.getImageData(0, 0, SAMPLE_PIXELS, SAMPLE_PIXELS).data.every((value, at) => at % 4 < 3 || value > 250);
}

// Upright, in sRGB and cropTo: its size, its RGBA pixels or a file, as `wanted` says. Nothing if it cannot be decoded.
export async function makePhoto(bytes, { wanted, width, height, crop, corners, margin, darkest, quality }) {
  const bitmap = await createImageBitmap(new Blob([bytes])).catch(() => null);
  if (!bitmap) return new Uint8Array();
  try {
    if (wanted === "size") return `${bitmap.width} ${bitmap.height} ${Number(isOpaque(bitmap))}`;
    checkCanvas();
    const [box, areas] = crop;
    const [radius, inset] = corners;
    const whole = radius
      ? fillCorners(scaleTo(bitmap, bitmap.width, bitmap.height), radius * bitmap.width, inset)
      : bitmap;
    const context = scaleTo(cropTo(whole, box), width, height);
    if (darkest) makePale(context, darkest);
    if (areas.length) keepAreas(context, areas, box, margin);
    if (wanted === "image/jpeg") putOnWhite(context);
    if (wanted === "pixels") return new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
    return new Uint8Array(await (await context.canvas.convertToBlob({ type: wanted, quality })).arrayBuffer());
  } finally {
    bitmap.close();
  }
}

export async function drawEffects(wasm) {
  const { initWasm, Resvg } = await import(new URL("../vendor/resvg.js", import.meta.url).href);
  await initWasm(wasm);
  return (svg) => {
    const drawing = new Resvg(svg, { font: { loadSystemFonts: false } });
    const image = drawing.render();
    const { width, height } = image;
    const pixels = new Uint8ClampedArray(image.pixels);
    image.free();
    drawing.free();
    // resvg's colours are multiplied by their alpha.
    for (let at = 0; at < pixels.length; at += 4) {
      for (let part = at; part < at + 3; part++) pixels[part] = (pixels[part] * 255) / pixels[at + 3];
    }
    return { width, height, pixels };
  };
}
