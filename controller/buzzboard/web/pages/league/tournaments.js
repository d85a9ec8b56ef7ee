/** Follows the season or tournament that a page's address names, or else the open one, and lists the past ones. */
/** @import { ListedTournament, TournamentView } from "#server" */
/** @import { Overview, Topic } from "../hall/overview.js" */
import { followHall } from "../hall/overview.js";
import { asApiError, get, orToast } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { setKnownTeams } from "../shared/fit.js";
import { plural } from "../shared/widgets.js";
import { selected, urlWith } from "./links.js";

const RETRY_MS = 2000;

/**
 * Like `followHall`, but for the selected tournament. The socket has only the open one, so a past one is fetched.
 * @param {(overview: Overview & {missing?: string | null}, changed: Set<Topic>) => void} draw
 */
export function followTournament(draw) {
  /** @type {{tournament: TournamentView | null, missing: string | null} | null} */
  let past = null;
  /** @type {Overview} */
  let hall;
  let latestRequest = 0;
  const isOpen = () => !selected.tournament || (!!hall.tournament && hall.tournament.id === selected.tournament);

  /** @param {Set<Topic>} changed */
  function drawPast(changed) {
    if (!past) return;
    if (past.tournament) setKnownTeams(past.tournament.teams);
    draw({ ...hall, tournament: past.tournament, missing: past.missing }, changed);
  }

  async function fetchPast() {
    const request = ++latestRequest;
    /** @type {typeof past} */
    let answer = null;
    try {
      answer = { tournament: (await get("/api/tournament", selected)).tournament, missing: null };
    } catch (error) {
      const { status, message } = asApiError(error);
      if (status === 404) answer = { tournament: null, missing: message };
    }
    if (request !== latestRequest || isOpen()) return;
    if (!answer) return void setTimeout(fetchPast, RETRY_MS);
    past = answer;
    drawPast(new Set(["tournament"]));
  }

  followHall((overview, changed) => {
    hall = overview;
    if (isOpen()) {
      past = null;
      draw(overview, changed);
    } else if (changed.has("tournament")) fetchPast();
    else drawPast(changed);
  });
}

/** Leaves out any that was abandoned with no teams. */
export async function listTournaments() {
  const answer = await orToast(get("/api/tournaments"));
  return answer && answer.tournaments.filter((it) => it.open || it.teams > 0);
}

/**
 * One line of the list of seasons and tournaments.
 * @param {ListedTournament} it @param {...(HTMLElement | false)} actions
 */
export function tournamentLine(it, ...actions) {
  const played = `${it.games - it.games_left} of ${it.games} games played`;
  const summary = it.champion ? `won by ${it.champion}` : it.stage === "check_in" ? "no games drawn" : played;
  const kind = it.format === "season" ? "Season" : "Tournament";
  const name = h("p", {}, h("a", { href: urlWith("/bracket", { tournament: it.id }) }, it.name));
  const about = h(
    "p",
    "quiet",
    `${kind} of ${plural(it.teams, "team")}, begun ${new Date(it.started).toLocaleDateString()}: ${summary}`,
  );
  const tag = it.open && h("span", "tag", "Open");
  return h("div", { class: "line", "data-kept": it.id }, h("div", "grow", name, about), tag, actions);
}
