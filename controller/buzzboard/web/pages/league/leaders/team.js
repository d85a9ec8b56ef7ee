/** One team's games and figures. */
import { get } from "../../shared/api.js";
import { button, h, masthead } from "../../shared/dom.js";
import { colorVars } from "../../teams/appearance.js";
import { follow, link, query, sheetCard, which } from "./parts.js";

follow(
  "Team",
  () => get("/api/leaders/team", { ...which, team: query.get("team") || "" }),
  ({ tournament, name, coach, colour, standing, coverage, games, figures }) => {
    document.title = `${name} · Buzzboard`;
    const about = h(
      "div",
      colour ? { class: "card team banner", vars: colorVars(colour) } : "card banner",
      h("h2", {}, tournament.name),
      h("p", { id: "standing" }, standing),
      coach && h("p", {}, `Coach: ${coach}`),
    );
    const sheets = figures.map((sheet) => sheetCard(sheet, tournament.id));
    return [
      masthead(
        name,
        link("Leaders", "/leaders", which),
        link("Standings", "/bracket", which),
        button("Print", () => print(), "plain"),
      ),
      about,
      games.rows.length > 0 && h("div", { id: "games" }, sheetCard(games, tournament.id)),
      h("p", { id: "coverage", class: "quiet" }, coverage),
      h("div", { id: "figures", class: "sheets with-totals" }, sheets),
    ];
  },
);
