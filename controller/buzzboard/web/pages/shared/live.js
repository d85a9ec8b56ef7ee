/** A live connection that comes back by itself, and says so while it is away. */
import { h } from "./dom.js";

const SILENT_MS = 5000;
const RETRY_MS = 700;

/**
 * @param {string} path
 * @param {(topic: string, data: any, at: number) => void} take `at` is when the data was true, by `performance.now()`
 * @param {{drawn?: () => void, lost?: () => void}} [hooks] `drawn` follows each batch of topics
 */
export function live(path, take, { drawn, lost } = {}) {
  const warning = h("p", { class: "stale", role: "alert", hidden: true }, "Connection lost: this may be out of date.");
  document.body.append(warning);

  function connect() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}`);
    let silence = setTimeout(drop, SILENT_MS);

    function drop() {
      clearTimeout(silence);
      socket.onclose = socket.onmessage = null;
      socket.close();
      warning.hidden = false;
      lost?.();
      setTimeout(connect, RETRY_MS);
    }

    socket.onclose = drop;
    socket.onmessage = (message) => {
      clearTimeout(silence);
      silence = setTimeout(drop, SILENT_MS);
      warning.hidden = true;
      const posts = JSON.parse(message.data);
      for (const { topic, data, age_ms: age } of posts) take(topic, data, performance.now() - age);
      if (posts.length) drawn?.();
    };
  }
  connect();
}
