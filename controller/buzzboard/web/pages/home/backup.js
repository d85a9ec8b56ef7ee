/** A button that saves a backup of the journal on this device. It is there only while the browser is paired. */
import { orToast, paired, pairing, post } from "../shared/api.js";
import { button, h, toast } from "../shared/dom.js";

const KEEP_LINK_MS = 60000;

/** @param {string} source the table's id, or "arena" */
export function backupCard(source) {
  const save = button("Download a backup", async () => {
    save.disabled = true;
    const file = await orToast(post("/api/backup", {}));
    save.disabled = false;
    if (!file) return;
    // The browser's date, since a Pi with no internet has the wrong one. Swedish writes it as 2026-12-31 23:59:59.
    const now = new Date().toLocaleString("sv").slice(0, 16).replace(" ", "-").replace(":", "");
    const link = h("a", { href: URL.createObjectURL(file), download: `buzzboard-${source}-${now}.sqlite` });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), KEEP_LINK_MS);
    toast(`${link.download} is among this device's downloads.`);
  });
  const card = h(
    "section",
    { class: "card stack", hidden: !paired() },
    h("h2", {}, "Backup"),
    h("p", "quiet", "Every game, inspection and tournament, in one file. To go back to it: buzzboard restore FILE"),
    h("div", {}, save),
  );
  pairing.addEventListener("change", () => card.toggleAttribute("hidden", !paired()));
  return card;
}
