// Moves and scales an element inside its window: by dragging, pinching, the wheel, or buttons.

const MOST_ZOOM = 6;
const DRAG_PX = 8;

export function panZoom(frame, content) {
  const view = { x: 0, y: 0, scale: 1 };
  const pointers = new Map();
  let travelled = 0;

  // `about` is a point on the screen that stays where it is.
  function move(right, down, factor = 1, about = findCentre()) {
    const scale = Math.min(MOST_ZOOM, Math.max(1, view.scale * factor));
    const [middle, growth] = [findCentre(), scale / view.scale];
    const clamp = (value, size) => Math.min((size * scale) / 2, Math.max((-size * scale) / 2, value));
    view.x = clamp((view.x + middle.x - about.x) * growth + about.x - middle.x + right, content.offsetWidth);
    view.y = clamp((view.y + middle.y - about.y) * growth + about.y - middle.y + down, content.offsetHeight);
    view.scale = scale;
    content.style.transform = `translate(${view.x}px, ${view.y}px) scale(${scale})`;
  }

  function findCentre() {
    const { x, y, width, height } = frame.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }

  function measureFingers() {
    const [one, two = one] = pointers.values();
    return { x: (one.x + two.x) / 2, y: (one.y + two.y) / 2, span: Math.hypot(one.x - two.x, one.y - two.y) || 1 };
  }

  frame.addEventListener("pointerdown", (event) => {
    if (!pointers.size) travelled = 0;
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  });
  frame.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const before = measureFingers();
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    const after = measureFingers();
    travelled += Math.hypot(after.x - before.x, after.y - before.y) + Math.abs(after.span - before.span);
    if (travelled > DRAG_PX) move(after.x - before.x, after.y - before.y, after.span / before.span, after);
  });
  for (const kind of ["pointerup", "pointercancel", "pointerleave"]) {
    frame.addEventListener(kind, (event) => pointers.delete(event.pointerId));
  }
  // In spite of `touch-action`, Chromium takes a quick drag for a fling, and spends the next tap on stopping that.
  frame.addEventListener("touchmove", (event) => travelled > DRAG_PX && event.preventDefault(), { passive: false });
  // The end of a drag is no click.
  frame.addEventListener("click", (event) => event.detail && travelled > DRAG_PX && event.stopPropagation(), true);
  frame.addEventListener("wheel", (event) => {
    event.preventDefault();
    move(0, 0, event.deltaY < 0 ? 1.15 : 1 / 1.15, { x: event.clientX, y: event.clientY });
  });
  return {
    zoom: (factor) => move(0, 0, factor),
    reset() {
      Object.assign(view, { x: 0, y: 0, scale: 1 });
      move(0, 0);
    },
    bringInSight(element) {
      const [{ x, y }, sight, middle] = [element.getBoundingClientRect(), frame.getBoundingClientRect(), findCentre()];
      if (x < sight.left || x > sight.right || y < sight.top || y > sight.bottom) move(middle.x - x, middle.y - y);
    },
  };
}
