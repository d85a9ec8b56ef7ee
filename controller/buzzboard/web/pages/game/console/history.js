/** Fixing a mistake: the list of recent plays, and the preview of an amendment or a redo. */
/** @import { Amend, GameEntry, Preview, Redo } from "#server" */
/** @import { Game } from "../../shared/types.js" */
/** @import { Session } from "./session.js" */
import { asApiError, get, orToast, post } from "../../shared/api.js";
import { button, checkbox, controlIn, fill, h, stack, toast } from "../../shared/dom.js";
import { displayFor } from "../../sports/displays.js";
import { scoreLine } from "../game.js";
import { teamDetailsForm } from "./team-forms.js";

/** @param {GameEntry} entry */
function isPlay({ effect, command }) {
  return effect === "result" || ["penalty", "correct"].includes(String(command.type));
}

/** @param {Session} session */
export async function openRecentPlays(session) {
  const list = h("div", "entries");
  const everything = checkbox("Show steps and all else too", "everything");
  const draw = async () => {
    const all = (await orToast(get("/api/entries")))?.entries ?? [];
    const entries = controlIn(everything).checked ? all : all.filter(isPlay);
    const rows = entries.map((entry) => button(entry.text, () => beginAmending(session, entry), "plain"));
    fill(list, rows.length > 0 ? rows : h("p", "quiet", "There is nothing to amend yet."));
  };
  everything.addEventListener("change", draw);
  await draw();
  const advice = h("p", "quiet", "Tap a play to amend it. The later plays are entered again for you.");
  session.panel.open("Recent plays", stack(advice, list, everything), { onNewPlay: draw });
}

/** @param {Session} session */
export async function openTeamDetails(session) {
  const start = (await orToast(get("/api/entries")))?.entries.pop();
  if (start) beginAmending(session, start);
}

/** @param {Session} session @param {GameEntry} entry */
async function beginAmending(session, entry) {
  const { game } = session.present;
  if (game && entry.command.type === "new_game") {
    const amend = (/** @type {Amend["with"]} */ start) =>
      previewRewrite(session, { type: "amend", seq: entry.seq, with: start });
    session.panel.open("Names and logos", teamDetailsForm(game, entry, amend));
    return;
  }
  const next = await orToast(get("/api/next", { instead_of: String(entry.seq) }));
  if (next) session.amend({ entry, next });
}

/** @param {Session} session @param {Amend | Redo} request */
export async function previewRewrite(session, request) {
  const title = request.type === "redo" ? "Put it back?" : "Amend the game?";
  const seen = session.present.game;
  if (!seen) return;
  try {
    const preview = await post("/api/preview", request);
    session.panel.open(title, changes(session, seen, request, preview), { forThisPlay: true });
  } catch (error) {
    const { code, message } = asApiError(error);
    if (code !== "no_longer_fits" || request.type === "redo") return toast(message);
    const choice = stack(h("p", "bad", message), leaveOut(session, request));
    session.panel.open(title, choice, { forThisPlay: true });
  }
}

/** @param {Session} session @param {Amend} request */
function leaveOut(session, request) {
  return button("Leave out what no longer fits", () => previewRewrite(session, { ...request, leave_out: true }));
}

/** What a coach might miss in a long list of changes. @param {Session} session @param {Amend | Redo} request @param {Preview} preview */
function warnings(session, request, preview) {
  if (request.type === "redo") return [];
  const { corrections = [], changes_hands: changesHands } = preview;
  const lines = corrections.map((text) =>
    h("p", "bad", `This still sets what it set, unless you amend it too: ${text}`),
  );
  if (!changesHands) return lines;
  return [...lines, h("p", "bad", "Later plays would become the other team's."), leaveOut(session, request)];
}

/** @param {Game} game */
function summaryLines(game) {
  const { value, label, ticks } = displayFor(game).clock(game);
  const period = /^\d+(st|nd|rd|th)$/.test(game.period) ? `${game.period} quarter` : game.period;
  return [
    scoreLine(game),
    game.possession ? `${game[game.possession].name}: ${game.situation}` : game.situation,
    value && !ticks ? `${period}, ${value} ${label}` : period, // An amendment does not change a running clock.
  ];
}

/** @param {string | null} was @param {string | null} now */
function change(was, now) {
  if (was === now) return h("li", "quiet", now);
  return h("li", {}, was && h("del", {}, now ? was : `Left out: ${was}`), now && h("ins", {}, now));
}

/** @param {Session} session @param {Game} seen @param {Amend | Redo} request @param {Preview} preview */
function changes(session, seen, request, preview) {
  const before = summaryLines(seen);
  const confirm = async () => {
    if (await session.send(/** @type {Amend | Redo} */ ({ ...request, ...preview.command }))) session.amend(null);
  };
  const plays = (preview.differences ?? []).map(({ was, now }) => change(was, now));
  const game = summaryLines(preview.game).map((now, index) => change(before[index], now));
  return stack(
    warnings(session, request, preview),
    h("h3", {}, "The game"),
    h("ul", "changes", game),
    h("h3", {}, "The plays"),
    h("ul", "changes", plays.length > 0 ? plays : change(preview.headline, preview.headline)),
    button("Confirm", confirm, "primary sticks"),
  );
}
