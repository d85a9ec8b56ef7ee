/** A team's logo on a display. */
import { h } from "../shared/dom.js";

/** The feed may bring a game a moment before its logos. */
const RETRY_MS = [300, 2000, 10000];

/** It takes no room until it has loaded. @param {{logo?: string | null}} team */
export function logoOf({ logo }) {
  if (!logo) return null;
  const path = `/api/logos/${encodeURIComponent(logo)}`;
  const picture = h("img", { class: "logo", src: path, alt: "", hidden: true });
  const waits = [...RETRY_MS];
  picture.addEventListener("load", () => picture.removeAttribute("hidden"));
  picture.addEventListener("error", () => {
    const wait = waits.shift();
    if (wait) setTimeout(() => picture.setAttribute("src", `${path}?again=${wait}`), wait);
  });
  return picture;
}
