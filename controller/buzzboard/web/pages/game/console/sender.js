/**
 * Sends the console's commands, one after another.
 *
 * Each command carries the revision of the game that the user saw, so the same play from two phones is entered only
 * once. Revisions that this console made itself are skipped over, so a second tap before the first is answered is not
 * lost.
 */
/** @import { Command, Game } from "../../shared/types.js" */
import { ApiError, command } from "../../shared/api.js";
import { toast } from "../../shared/dom.js";

const UNEXPECTED_ERROR = "Something went wrong on this console. Check whether that was entered.";

export class Sender {
  constructor() {
    /** @type {Promise<unknown>} */
    this.queue = Promise.resolve();
    /** Pending and accepted commands, by game, revision and body. @type {Map<string, Promise<boolean>>} */
    this.pending = new Map();
    /** Each "game-id revision" that a command of this console produced. @type {Set<string>} */
    this.ownRevisions = new Set();
    this.waiting = 0;
    /** The table did not answer, so it is not known whether the last command was entered. */
    this.outcomeUnknown = false;
  }

  /** Called when the game changes. Returns whether this console may have changed it. @param {Game | null} game */
  mayHaveCaused(game) {
    const ours = this.waiting > 0 || this.outcomeUnknown || this.ownRevisions.has(`${game?.game_id} ${game?.revision}`);
    this.outcomeUnknown = false;
    this.pending.clear();
    return ours;
  }

  /**
   * @param {Command} body
   * @param {Game | null} seen
   * @param {{skipRevisionCheck?: boolean}} [options] enter it even if the game has changed since `seen`
   */
  send(body, seen, { skipRevisionCheck = false } = {}) {
    const key = `${seen?.game_id} ${seen?.revision} ${JSON.stringify(body)}`;
    const before = this.pending.get(key);
    if (before) return before;
    const behindAnother = this.waiting++ > 0;
    const turn = this.queue.then(async () => {
      // Drop a command that was queued behind one that timed out: it would arrive seconds after its tap.
      const accepted = !(behindAnother && this.outcomeUnknown) && (await this.post(body, seen, skipRevisionCheck));
      this.waiting -= 1;
      if (!accepted) this.pending.delete(key);
      return accepted;
    });
    this.queue = turn;
    this.pending.set(key, turn);
    return turn;
  }

  /**
   * Resolves to whether the command was accepted. It must never reject, since every later command is chained to it.
   * @param {Command} body @param {Game | null} seen @param {boolean} skipRevisionCheck
   */
  async post(body, seen, skipRevisionCheck) {
    let revision = seen?.revision ?? 0;
    while (this.ownRevisions.has(`${seen?.game_id} ${revision + 1}`)) revision += 1;
    const preconditions = { if_game_id: seen?.game_id, if_revision: skipRevisionCheck ? undefined : revision };
    try {
      const answer = await command("/api/commands", { ...body, ...preconditions });
      this.ownRevisions.add(`${answer.game?.game_id} ${answer.game?.revision}`);
      this.outcomeUnknown = false;
      return true;
    } catch (error) {
      this.outcomeUnknown = error instanceof ApiError && error.code === "no_answer";
      if (!(error instanceof ApiError)) console.error(error);
      toast(error instanceof ApiError ? error.message : UNEXPECTED_ERROR);
      return false;
    }
  }
}
