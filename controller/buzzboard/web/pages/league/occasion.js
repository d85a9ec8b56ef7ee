/** Which season or tournament a game was played for. */
/** @import { TournamentView } from "#server" */
import { get } from "../shared/api.js";

/** By id. A table in a hall has no desk to ask. @type {Map<string, Promise<TournamentView | null>>} */
const asked = new Map();

/** Such as "Season 1, Week 3", or null if the desk here does not know. @param {string} matchId */
export async function occasionOf(matchId) {
  const [id, key] = matchId.split("-");
  if (!asked.has(id)) {
    const answer = get("/api/tournament", { tournament: id }).then((desk) => desk.tournament);
    asked.set(
      id,
      answer.catch(() => null),
    );
  }
  const tournament = await asked.get(id);
  if (!tournament) return null;
  const match = tournament.matches.find((it) => it.key === key);
  return match ? `${tournament.name}, ${match.label}` : tournament.name;
}
