/** The last few seconds of the scale's reading, drawn against the limit. */
import { h } from "../shared/dom.js";

const SHOWN_MS = 8000;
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
    while (this.points.length > 1 && this.points[1][0] < now - SHOWN_MS) this.points.shift();
  }

  draw() {
    const { element: canvas, limit } = this;
    const pen = canvas.getContext("2d");
    const [width, height, now] = [canvas.clientWidth, canvas.clientHeight, performance.now()];
    if (!pen || !width) return;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(canvas);
    const y = (/** @type {number} */ grams) =>
      Math.max(3, Math.min(height - 3, (height / 2) * (1 - (grams - limit) / RANGE_G)));
    const x = (/** @type {number} */ time) => width * (1 - (now - time) / SHOWN_MS);
    pen.font = `13px ${style.fontFamily}`;
    for (const offset of [-0.15, 0, 0.15]) {
      pen.fillStyle = style.getPropertyValue(offset ? "--line" : "--accent");
      pen.fillRect(0, y(limit + offset), width, offset ? 1 : 2);
      pen.fillStyle = style.getPropertyValue(offset ? "--quiet" : "--accent");
      pen.fillText(`${offset ? "" : "limit "}${(limit + offset).toFixed(2)} g`, 8, y(limit + offset) - 5);
    }
    pen.beginPath();
    this.points.forEach(([time, grams], index) => {
      if (grams === null) return;
      pen.lineTo(x(time), y(grams));
      pen.lineTo(x(this.points[index + 1]?.[0] ?? now), y(grams));
    });
    Object.assign(pen, { strokeStyle: style.getPropertyValue("--text"), lineWidth: 2.5, lineJoin: "round" });
    pen.stroke();
  }
}
