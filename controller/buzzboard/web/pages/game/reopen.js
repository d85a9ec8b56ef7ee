/** Putting a past game back on the table, and asking first if another is being played there. */
/** @import { Game } from "../shared/types.js" */
import { asApiError, command, get, orToast } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { button, h } from "../shared/dom.js";
import { oneAtATime } from "../shared/taps.js";
import { isFinal, scoreLine } from "./game.js";

/** @param {Game} game */
export async function reopen(game) {
  const state = await orToast(get("/api/state"));
  if (!state) return;
  const onTable = state.game;
  if (onTable?.game_id === game.game_id) location.assign("/console");
  else if (onTable && !isFinal(onTable)) ask(game, onTable);
  // The revision makes this fail if a game has begun since, or the final was undone. An empty table is at 0.
  else await orToast(replace(game, { if_game_id: onTable?.game_id, if_revision: onTable?.revision ?? 0 }));
}

/** @param {Game} game @param {Game} unfinished */
function ask(game, unfinished) {
  openDialog("Put away the game in play?", (close) => {
    const agree = oneAtATime(() => orToast(replace(game, { if_game_id: unfinished.game_id }, close)));
    return [
      h("p", {}, h("b", {}, scoreLine(unfinished)), ` is on the table, unfinished (${unfinished.period}).`),
      h("p", "quiet", "It would stay among the past games, and can be reopened as it was left."),
      button("Put it away and reopen", agree, "primary"),
      button("Keep playing it", close),
    ];
  });
}

/**
 * If the table's game is no longer the one `seen`, nothing is replaced, and `reopen` starts over.
 * @param {Game} game @param {{if_game_id?: string, if_revision?: number}} seen @param {() => void} [dropQuestion]
 */
async function replace(game, seen, dropQuestion) {
  try {
    await command("/api/commands", { type: "reopen", game_id: game.game_id, ...seen });
    location.assign("/console");
  } catch (error) {
    dropQuestion?.();
    if (asApiError(error).code !== "stale_revision") throw error;
    await reopen(game);
  }
}
