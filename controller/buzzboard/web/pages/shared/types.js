/**
 * The shapes that the table sends. docs/schemas holds them in full.
 *
 * @typedef {"home" | "away"} Side
 * @typedef {Record<string, any>} Json
 * @typedef {{name: string, colour: string | null, score: number} & Json} Team
 * @typedef {{sport: string, game_id: string, revision: number, phase: string, period: string, situation: string,
 *   last_play: string | null, possession: Side | null, winner: Side | null, home: Team, away: Team} & Json} Game
 * @typedef {{id: string, label: string, group: string, command: Json, needs: string | null, detail: Json,
 *   why_not: string | null, overridable: boolean}} Offer
 * @typedef {{game: Game | null, offers: Offer[], guide: Json, undo: string | null,
 *   when_clock_runs_out: Offer | null}} Next
 * @typedef {{on: boolean, mode: string, ready: boolean, run: string | null, timed: boolean, left_ms: number | null,
 *   total_ms: number | null, due: {run: string, left_ms: number, total_ms: number} | null, open: boolean,
 *   practice: boolean, locked: boolean, pressed: string[], grant_id: string, unconfirmed: boolean,
 *   interrupted: string | null}} Board
 * @typedef {{running: boolean, expired: boolean, label: string | null, team: Side | null,
 *   left_ms: number | null}} Clock
 * @typedef {{type: string, text: string, team: Side | null} & Json} GameEvent
 * @typedef {{title: string, columns: string[], rows: (string | number)[][]}} Sheet
 * @typedef {Node | string | number | null | undefined | false} Child
 *
 * How a sport looks on a scoreboard.
 * @typedef {object} Face
 * @property {(game: Game) => {value: string, label: string}} clock what is left of the period
 * @property {(game: Game) => {headline: string, detail: string}} situation
 * @property {(game: Game, side: Side) => Child} marks what stands under a team's name
 * @property {(game: Game) => HTMLElement} strip
 * @property {(event: GameEvent) => string | null} banner
 * @property {(game: Game, charts: Json) => Child} chart
 */
export {};
