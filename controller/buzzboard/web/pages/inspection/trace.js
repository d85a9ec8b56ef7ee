/** The last few seconds of the scale's reading, drawn against the limit. */
import { h } from "../shared/dom.js";

const WINDOW_MS = 8000;
const RANGE_G = 0.25;

export class Trace {
  constructor() {
    /** @type {[number, number | null][]} */
    this.points = [];
    this.limit = 0;
    this.element = h("canvas", {
      class: "trace",
      role: "img",
      "aria-label": "The reading against the limit, over the last seconds",
    });
    setInterval(() => this.draw(), 100);
  }

  /** @param {number | null} grams @param {number} limit */
  add(grams, limit) {
    const now = performance.now();
    this.limit = limit;
    this.points.push([now, grams]);
    while (this.points.length > 1 && this.points[1][0] < now - WINDOW_MS) this.points.shift();
  }

  draw() {
    const { element: canvas, limit } = this;
    const context = canvas.getContext("2d");
    const [width, height, now] = [canvas.clientWidth, canvas.clientHeight, performance.now()];
    if (!context || !width) return;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    context.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(canvas);
    const y = (/** @type {number} */ grams) =>
      Math.max(3, Math.min(height - 3, (height / 2) * (1 - (grams - limit) / RANGE_G)));
    const x = (/** @type {number} */ time) => width * (1 - (now - time) / WINDOW_MS);
    context.font = `13px ${style.fontFamily}`;
    for (const offset of [-0.15, 0, 0.15]) {
      context.fillStyle = style.getPropertyValue(offset ? "--line" : "--accent");
      context.fillRect(0, y(limit + offset), width, offset ? 1 : 2);
      context.fillStyle = style.getPropertyValue(offset ? "--quiet" : "--accent");
      context.fillText(`${offset ? "" : "limit "}${(limit + offset).toFixed(2)} g`, 8, y(limit + offset) - 5);
    }
    context.beginPath();
    this.points.forEach(([time, grams], index) => {
      if (grams === null) return;
      context.lineTo(x(time), y(grams));
      context.lineTo(x(this.points[index + 1]?.[0] ?? now), y(grams));
    });
    Object.assign(context, { strokeStyle: style.getPropertyValue("--text"), lineWidth: 2.5, lineJoin: "round" });
    context.stroke();
  }
}
