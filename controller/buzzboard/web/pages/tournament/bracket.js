/** The drawn bracket, the standings and the results. */
/** @import { MatchView, TournamentView } from "#server" */
import { button, fill, h, masthead, SIDES, sheetTable } from "../shared/dom.js";
import { outageNotice } from "./outage.js";
import { championBanner, exportLinks, followHall, links, progress, standingsTable, title } from "./parts.js";

/** On paper. More are printed across the page. */
const MOST_ROUNDS_UPRIGHT = 4;
const page = h("main", "page full");
document.body.append(page);

/** @param {MatchView} match @param {string[]} seeds */
function box(match, seeds) {
  const { result } = match;
  const lines = SIDES.map((side) => {
    const score = result && ["played", "paper"].includes(result.how) ? result[`${side}_score`] : "";
    const won = !!result && result.winner === side;
    const name = match[side] || (result ? "bye" : "–");
    return h(
      "p",
      won ? "won" : "quiet",
      h("small", {}, seeds.indexOf(match[side] || "") + 1 || ""),
      h("span", "fit grow", name),
      won && h("b", {}, "✓"),
      h("b", {}, score),
    );
  });
  const note = match.in_question
    ? "In question"
    : result
      ? ["forfeit", "withdrawal"].includes(result.how) && result.how
      : match.table && progress(match);
  return h("div", "slot", h("div", "match-box", lines, note && h("small", "headline", note)));
}

/** @param {TournamentView} tournament */
function tree({ matches, seeds }) {
  const drawn = matches.filter((match) => match.stage === "bracket");
  const columns = [...new Set(drawn.map((match) => match.label))].sort(
    (a, b) => Number(a === "Third place") - Number(b === "Third place"),
  );
  const rounds = columns.map((label) => {
    const boxes = drawn.filter((match) => match.label === label).map((match) => box(match, seeds));
    return h("div", label === "Third place" ? "round apart" : "round", h("h3", {}, label), boxes);
  });
  page.classList.toggle("many-rounds", rounds.length > MOST_ROUNDS_UPRIGHT);
  return rounds.length > 0 && h("section", { class: "tree scroll", tabindex: 0, "aria-label": "Bracket" }, rounds);
}

followHall(({ tournament, fault }, changed) => {
  if (!changed.has("tournament") && !changed.has("broker")) return;
  const head = [masthead(tournament ? tournament.name : "Bracket", ...links("Hall")), outageNotice(fault)];
  if (!tournament || tournament.stage === "check_in") {
    fill(page, head, h("p", "quiet", "No games have been drawn yet."));
    return;
  }
  const seeding = tournament.matches.filter((match) => match.stage === "seeding");
  const rows = seeding.map((match) => [
    String(match.round),
    match.away ? title(match) : match.home || "",
    progress(match),
  ]);
  const results =
    rows.length > 0 &&
    h("div", "card", sheetTable({ title: "Seeding games", columns: ["Round", "Match", "Result"], rows }));
  fill(
    page,
    head,
    championBanner(tournament),
    tree(tournament),
    h("div", "columns halves", standingsTable(tournament), results),
    h(
      "div",
      "row no-print",
      button("Print", () => print()),
      exportLinks(),
    ),
  );
});
