/** A live connection that comes back by itself, and says so while it is away. */
/** @import { Server } from "#server" */
import { h } from "./dom.js";
import { storage } from "./storage.js";

const SILENT_MS = 5000;
const RETRY_MS = 700;
const STALE = "Connection lost: this may be out of date.";

/** A paired page has a place even when spectators have taken all the others. A socket's token goes as a subprotocol. */
function protocols() {
  const hex = Array.from(new TextEncoder().encode(storage.get("token")), (byte) => byte.toString(16).padStart(2, "0"));
  return hex.length ? ["buzzboard", `token.${hex.join("")}`] : [];
}

/**
 * @template {keyof Server["live"]} Path
 * @param {Path} path
 * @param {(post: Server["live"][Path], at: number) => void} take `at` is when the data was true, by `performance.now()`
 * @param {{query?: string, drawn?: () => void, lost?: () => void, stale?: string}} [options] `drawn` follows each batch of topics, and `stale` is said while the connection is away
 */
export function live(path, take, { query = "", drawn = () => {}, lost = () => {}, stale = STALE } = {}) {
  const warning = h("p", { class: "stale", role: "alert", hidden: true }, stale);
  document.body.append(warning);

  function connect() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}${query}`, protocols());
    let silence = setTimeout(drop, SILENT_MS);

    function drop() {
      clearTimeout(silence);
      socket.onclose = socket.onmessage = null;
      socket.close();
      warning.hidden = false;
      lost();
      setTimeout(connect, RETRY_MS);
    }

    socket.onclose = drop;
    socket.onmessage = (message) => {
      clearTimeout(silence);
      silence = setTimeout(drop, SILENT_MS);
      if (!warning.hidden) warning.hidden = true; // Even an idle change has the page's text fitted again.
      const posts = JSON.parse(message.data);
      for (const post of posts) take(post, performance.now() - post.age_ms);
      if (posts.length) drawn();
    };
  }
  connect();
}
