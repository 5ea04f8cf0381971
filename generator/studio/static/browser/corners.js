// Fills the rounded corners of finished art, as host/native_pixels.py does in the installed product.

// Each pixel outside the rounding takes the colour that lies `inset` pixels inside it, towards the rounding's centre.
export function fillCorners(context, radius, inset) {
  const [side, inner] = [Math.ceil(radius) + 1, Math.max(0, radius - inset)];
  for (const isRight of [false, true]) {
    for (const isBottom of [false, true]) {
      const [left, top] = [isRight ? context.canvas.width - side : 0, isBottom ? context.canvas.height - side : 0];
      const corner = context.getImageData(left, top, side, side);
      const pixels = new Uint32Array(corner.data.buffer);
      const locate = (x, y) => (isBottom ? side - 1 - y : y) * side + (isRight ? side - 1 - x : x);
      for (let y = 0; y < Math.floor(radius); y++) {
        for (let x = 0; x < Math.floor(radius); x++) {
          const [across, down] = [radius - x - 0.5, radius - y - 0.5];
          const share = inner / Math.hypot(across, down);
          if (share >= 1) continue;
          pixels[locate(x, y)] = pixels[locate(Math.floor(radius - across * share), Math.floor(radius - down * share))];
        }
      }
      context.putImageData(corner, left, top);
    }
  }
  return context.canvas;
}
