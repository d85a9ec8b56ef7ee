/** The desk's card for the tables that ask to join the hall, and those that have. */
/** @import { JoinedTable, Server, TableDecision, WaitingTable } from "#server" */
import { get, orToast, post } from "../shared/api.js";
import { confirmAction } from "../shared/dialog.js";
import { button, fill, h, spread } from "../shared/dom.js";
import { poll } from "../shared/live.js";
import { linkButton } from "../shared/widgets.js";

const AFTER_REMOVAL =
  "Its results so far stay, and so does any game that it has, until you move it. It can send no more until it joins again, and then needs a new card.";

/** Safe to send twice. @param {TableDecision["type"]} type @param {string} handle */
function decide(type, handle) {
  return orToast(post("/api/hall", { type, handle }));
}

/** @param {WaitingTable} request */
function requestRow({ handle, code, name, address }) {
  return h(
    "div",
    "question row",
    h("div", "grow", h("h2", {}, `Code ${code}`), h("p", "quiet", `${name}, at ${address}`)),
    button("Approve", () => decide("approve", handle), { class: "primary", "data-means": `approve ${handle}` }),
    button("Refuse", () => decide("refuse", handle), { class: "plain", "data-means": `refuse ${handle}` }),
  );
}

/** @param {JoinedTable} joined */
function tableRow({ handle, table, name, online }) {
  const confirm = () =>
    confirmAction(`Remove ${table}?`, AFTER_REMOVAL, `Remove ${table}`, () => decide("remove", handle));
  return h(
    "div",
    "line",
    h("div", "grow", h("p", {}, table), h("p", "quiet", online ? name : `${name} (offline)`)),
    button("Remove", confirm, { class: "plain", "data-means": `remove ${handle}` }),
  );
}

/** The card stays hidden unless this is an arena that tables can join. */
export function tablesCard() {
  const [requests, list] = [h("div", { class: "stack", "aria-live": "polite" }), h("div")];
  const summary = h("summary");
  const heading = spread(h("h2", {}, "Tables"), linkButton("Print the cards", "/cards"));
  const card = h("section", { class: "card stack", hidden: true }, heading, requests, h("details", {}, summary, list));
  /** @param {Server["get"]["/api/hall"]["gives"] | null} view */
  function draw(view) {
    if (!view) return;
    const { name, waiting, tables } = view;
    const advice = waiting.length
      ? "Approve a request only if a table of yours shows the same code."
      : `To add a table, choose “Join a hall” on its home page, and then ${name}.`;
    fill(requests, h("p", "quiet", advice), waiting.map(requestRow));
    fill(summary, `${tables.length} joined, ${tables.filter(({ online }) => online).length} online`);
    fill(list, tables.map(tableRow));
    card.hidden = false;
  }
  get("/api/about").then(({ pages }) => void (pages.includes("/cards") && poll(() => get("/api/hall"), draw)));
  return card;
}
