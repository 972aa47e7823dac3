// Pinch, drag, wheel and buttons. While the whole map shows, the page scrolls as usual.

const MOST = 6;
const STEP = 1.7;
// A finger that moves fewer pixels than this is tapping.
const SLOP = 8;
// Map units left round what is framed, for its names.
const BORDER = 70;

/** @type {(...numbers: number[]) => number} */
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @param {Element} element @param {SVGSVGElement} svg @param {Size} size */
export function createZoom(element, svg, { width, height }) {
  let [left, top, scale] = [0, 0, 1];
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let travelled = 0;

  /** @param {number} x @param {number} y */
  const toMap = (x, y) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()?.inverse());

  function show() {
    left = clamp(left, 0, width - width / scale);
    top = clamp(top, 0, height - height / scale);
    svg.setAttribute("viewBox", `${left} ${top} ${width / scale} ${height / scale}`);
    element.classList.toggle("map-zoomed", scale > 1);
    closer.setAttribute("aria-disabled", `${scale === MOST}`);
    further.setAttribute("aria-disabled", `${scale === 1}`);
  }

  /** @param {number} factor */
  function zoom(factor, { x, y } = { x: left + width / scale / 2, y: top + height / scale / 2 }) {
    const next = scale * factor < 1.001 ? 1 : Math.min(scale * factor, MOST);
    left = x - ((x - left) * scale) / next;
    top = y - ((y - top) * scale) / next;
    scale = next;
    show();
  }

  const buttons = element.appendChild(document.createElement("div"));
  buttons.className = "map-buttons";
  /** @param {string} sign @param {string} name @param {number} factor */
  function addButton(sign, name, factor) {
    const button = buttons.appendChild(document.createElement("button"));
    Object.assign(button, { type: "button", textContent: sign, onclick: () => zoom(factor) });
    button.setAttribute("aria-label", name);
    button.dataset.repeats = "";
    return button;
  }
  const further = addButton("−", "Zoom out", 1 / STEP);
  const closer = addButton("+", "Zoom in", STEP);

  function grip() {
    const [a, b = a] = fingers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: Math.hypot(a.x - b.x, a.y - b.y) };
  }

  svg.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    if (event.isPrimary) fingers.clear();
    travelled = fingers.size ? Infinity : 0;
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  });
  svg.addEventListener("pointermove", (event) => {
    if (!event.buttons) fingers.delete(event.pointerId);
    if (!fingers.has(event.pointerId)) return;
    const before = grip();
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    const after = grip();
    travelled += Math.hypot(after.x - before.x, after.y - before.y);
    if (travelled < SLOP) return;
    svg.setPointerCapture(event.pointerId);
    const [from, to] = [toMap(before.x, before.y), toMap(after.x, after.y)];
    left += from.x - to.x;
    top += from.y - to.y;
    zoom(before.span ? after.span / before.span : 1, from);
  });
  svg.addEventListener("pointerup", (event) => fingers.delete(event.pointerId));
  svg.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  // Two fingers are for the map, even while one would scroll the page.
  svg.addEventListener("touchmove", (event) => {
    if (event.touches.length > 1 && event.cancelable) event.preventDefault();
  }, { passive: false });
  // A touchpad's pinch arrives as a wheel with Ctrl held.
  svg.addEventListener("wheel", (event) => {
    if (scale === 1 && !event.ctrlKey) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    zoom(Math.exp(-clamp(pixels, -40, 40) / 120), toMap(event.clientX, event.clientY));
  }, { passive: false });

  /** Brings a part of the map into view, for the keyboard. @param {SVGGElement} node */
  function reveal(node) {
    const box = node.getBBox();
    left = box.x + (box.width - width / scale) / 2;
    top = box.y + (box.height - height / scale) / 2;
    show();
  }

  /** @param {number[][]} points */
  function frame(points) {
    const [[x, across], [y, down]] = [0, 1].map((axis) => {
      const values = points.map((point) => point[axis]);
      const [low, high] = [Math.min(...values), Math.max(...values)];
      return [(low + high) / 2, high - low + 2 * BORDER];
    });
    scale = clamp(Math.min(width / across, height / down), 1, MOST / 2);
    [left, top] = [x - width / scale / 2, y - height / scale / 2];
    show();
  }

  show();
  return { toMap, reveal, frame, dragged: () => travelled >= SLOP };
}
