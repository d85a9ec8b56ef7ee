/** Tells the user if the browser is too old for this page. It is a plain script, so that any browser can run it. */

function isNewEnough(/** @type {string | null} */ audience) {
  const styles = "CSS" in window && CSS.supports("width", "max(1px, 2px)");
  const forSpectators = styles && "fromEntries" in Object && "PointerEvent" in window;
  return audience === "spectators"
    ? forSpectators
    : forSpectators && CSS.supports("height", "1dvh") && "inert" in document.body;
}

function checkBrowser() {
  const script = document.querySelector("script[data-for]");
  const audience = script && script.getAttribute("data-for");
  if (isNewEnough(audience)) return;
  const notice = document.createElement("p");
  notice.className = "too-old";
  notice.setAttribute("role", "alert");
  notice.textContent =
    audience === "spectators"
      ? "This browser is too old to show Buzzboard. It needs Chrome 79, Safari 13 or later. On a television, plug in a laptop or a streaming stick."
      : "This browser is too old for this page. It needs Chrome 108, Safari 15.5 (iOS 15.5) or later. The scoreboard works on older ones.";
  document.body.appendChild(notice);
}

checkBrowser();
