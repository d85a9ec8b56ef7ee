/** The console's frame: the score, the sport's own layout, the tools and the switches. */
/** @import { Assignment, Server } from "#server" */
/** @import { Board, Child, Command, Game, GameEvent, Next, NextOf, Sport } from "../shared/types.js" */
/** @import { Correctable } from "./correction.js" */
import { BasketballLayout } from "../basketball/layout.js";
import { FootballLayout } from "../football/layout.js";
import { BoardAlarm } from "../shared/alarm.js";
import { command, orToast, paired, pairing } from "../shared/api.js";
import { button, fill, h, toast } from "../shared/dom.js";
import { live } from "../shared/live.js";
import { pairingForm } from "../shared/pairing.js";
import { play } from "../shared/sound.js";
import { Timers } from "../shared/timers.js";
import { betweenGames, offeredMatch, openMenu } from "./menu.js";
import { scoreStrip, situationLine } from "./score-strip.js";
import { Switches } from "./switches.js";
import { Troubles } from "./troubles.js";

/**
 * @typedef {object} Layout
 * @property {HTMLElement} stage
 * @property {HTMLElement} controls
 * @property {boolean} drafting
 * @property {boolean} usesBoard
 * @property {boolean} [quick] taps are meant to follow each other closely just now
 * @property {() => void} draw
 * @property {() => {label: string, key: string, title: string, content: () => Child}[]} tools
 * @property {() => HTMLElement[]} menu
 * @property {() => Correctable[]} correctables
 * @property {(event: KeyboardEvent) => boolean} key whether it used the key
 */

/**
 * The frame as a layout sees it: a layout lasts only while a game of its own sport is on.
 * @template {Sport} S
 * @typedef {Omit<Frame, "next"> & {next: NextOf<S>}} FrameOf
 */

/** @type {{[S in Sport]: new (frame: FrameOf<S>) => Layout}} */
const LAYOUTS = { football: FootballLayout, basketball: BasketballLayout };

/** @type {Partial<Record<GameEvent["type"], string>>} */
const SOUNDS = {
  first_down: "first_down",
  last_play: "last_play",
  touchdown: "score",
  field_goal: "score",
  clock_expired: "horn",
  quarter_ended: "horn",
  half_time: "horn",
  final: "horn",
};

/** The second tap of a double tap comes within this time, and must land on nothing. */
const SETTLE_MS = 350;

export class Frame {
  constructor() {
    /** @type {Next} */
    this.next = { game: null, offers: [], guide: {}, undo: null, when_clock_runs_out: null };
    /** @type {Layout | null} */
    this.layout = null;
    this.timers = new Timers();
    this.timers.onSecond = (seconds) => seconds > 0 && seconds <= 5 && play("tick");
    this.switches = new Switches(this.timers.meter);
    this.score = h("div");
    this.situation = h("h1", { id: "situation" });
    this.clockLabel = h("span", "quiet");
    this.alerts = h("div", "alerts");
    this.stage = h("div", "stage");
    this.controls = h("div", "control-slot");
    this.tools = h("nav", { class: "tools", "aria-label": "Tools" });
    this.panel = h("section", { class: "panel stack", hidden: true, tabindex: 0 });
    this.entry = h("fieldset", "entry", this.stage, this.alerts, this.controls, this.tools, this.panel);
    this.troubles = new Troubles(() => this.drawAlerts());
    this.alarm = new BoardAlarm();
    /** @type {string | null} */
    this.interrupted = null;
    this.expired = false;
    /** The match that the arena offers. @type {Assignment | null} */
    this.assignment = null;
    const clock = h("p", "clock", this.clockLabel, this.timers.seconds);
    document.body.append(
      h("header", {}, this.score, h("div", "situation", this.situation, clock)),
      h("main", {}, pairingForm(), this.entry),
      this.switches.element,
    );
    pairing.addEventListener("change", () => this.refresh());
    addEventListener("keydown", (event) => this.key(event));
    addEventListener("keyup", (event) => event.key === " " && this.switches.release());
    live("/live/table", (post, at) => this.take(post, at), {
      lost: () => {
        this.timers.clear();
        this.switches.draw(null);
        this.alarm.lostTouch();
      },
    });
  }

  /** @param {Server["live"]["/live/table"]} post @param {number} at */
  take(post, at) {
    const { topic, data } = post;
    this.timers.take(post, at);
    if (topic === "play") this.show(data);
    else if (topic === "board") this.showBoard(data);
    else if (topic === "press_refused") toast(data.message);
    else if (topic === "events") {
      const sound = SOUNDS[data.type];
      if (sound) play(sound);
    } else if (topic === "assignment") {
      this.assignment = data;
      this.drawAlerts();
    } else if (topic === "health") {
      this.troubles.take(data.parts);
    } else if (topic === "clock") {
      fill(this.clockLabel, data.label);
      if (data.expired !== this.expired) {
        this.expired = data.expired;
        this.drawAlerts();
      }
    }
  }

  /** @param {Board} board */
  showBoard(board) {
    this.switches.draw(board);
    this.alarm.show(board);
    if (board.interrupted === this.interrupted) return;
    this.interrupted = board.interrupted;
    this.drawAlerts();
  }

  /** @param {Next} next */
  show(next) {
    const [was, game] = [this.next.game, next.game];
    if (game && was?.game_id === game.game_id && was.revision === game.revision) return;
    if (!this.entry.disabled && this.layout?.drafting) toast(`Entered on another console. ${game?.last_play ?? ""}`);
    if (was && !this.layout?.quick) this.settle();
    this.next = next;
    if (game?.sport !== was?.sport) this.layout = game && this.layoutFor(game.sport);
    if (game || was) this.closePanel();
    fill(this.score, game && scoreStrip(game));
    fill(this.situation, game ? situationLine(game) : h("b", {}, "Buzzboard"));
    fill(this.stage, this.layout?.stage);
    fill(this.controls, this.layout && !game?.winner ? this.layout.controls : betweenGames(this));
    document.body.dataset.revision = String(game?.revision ?? 0);
    this.layout?.draw();
    this.refresh();
  }

  /** @param {Sport} sport of the game that is on */
  layoutFor(sport) {
    const SportLayout = /** @type {new (frame: Omit<Frame, "next">) => Layout} */ (LAYOUTS[sport]);
    return new SportLayout(this);
  }

  /** Redraw what surrounds the layout. */
  refresh() {
    const { undo, game } = this.next;
    this.entry.hidden = !paired();
    this.tools.hidden = !!this.layout?.drafting;
    this.switches.element.classList.toggle("unused", !!game && !game.winner && !this.layout?.usesBoard);
    const tools = (this.layout?.tools() ?? []).map(({ label, key, title, content }) =>
      button(label, () => this.openPanel(title, content()), { "data-key": key }),
    );
    const undoLabel = [h("b", {}, "Undo"), h("span", "quiet clip", undo)];
    fill(
      this.tools,
      undo && button(undoLabel, () => this.send({ type: "undo" }), { id: "undo", class: "plain", "data-key": "u" }),
      tools,
      button("Menu", () => openMenu(this), { "data-key": "m" }),
    );
    this.drawAlerts();
  }

  drawAlerts() {
    const offer = this.expired && !this.layout?.drafting && this.next.when_clock_runs_out;
    fill(
      this.alerts,
      offeredMatch(this),
      this.troubles.alerts(),
      this.interrupted && h("p", { id: "interrupted", role: "alert" }, this.interrupted),
      offer &&
        button(h("span", "clip", `Time is up. ${offer.label}?`), () => this.send(offer.command), {
          class: "primary",
          id: "time-up",
        }),
    );
  }

  /** @param {string} title @param {Child} content */
  openPanel(title, content) {
    if (!content) return;
    fill(
      this.panel,
      h(
        "div",
        "spread",
        h("h2", {}, title),
        button("Close", () => this.closePanel(), "plain"),
      ),
      content,
    );
    this.panel.setAttribute("aria-label", title);
    this.showPanel(true);
    this.panel.scrollTop = 0;
    this.panel.focus({ preventScroll: true });
  }

  closePanel() {
    this.showPanel(false);
    fill(this.panel);
  }

  /** A panel covers the play, but never the switches. @param {boolean} shown */
  showPanel(shown) {
    for (const part of this.entry.children) part.toggleAttribute("inert", shown && part !== this.panel);
    this.panel.hidden = !shown;
  }

  settle() {
    this.entry.disabled = true;
    clearTimeout(this.settling);
    this.settling = setTimeout(() => this.entry.toggleAttribute("disabled", false), SETTLE_MS);
  }

  /**
   * Enter a command for the game as the user saw it, so that the same play from two phones is entered once.
   * @param {Command} body @param {Game | null} [seen]
   */
  async send(body, seen = this.next.game) {
    if (this.entry.disabled) return false;
    clearTimeout(this.settling);
    this.entry.disabled = true;
    const answer = await orToast(
      command("/api/commands", { ...body, if_revision: seen?.revision, if_game_id: seen?.game_id }),
    );
    this.settle();
    return answer !== null;
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const target = /** @type {HTMLElement} */ (event.target);
    const [typing, covered] = [target.matches("input, select, textarea"), !this.panel.hidden];
    if (event.key === "Escape") {
      if (paired()) this.switches.stop();
      if (covered) this.closePanel();
      else this.layout?.key(event);
    } else if (covered || this.entry.hidden || (typing && event.key !== "Enter")) {
      return;
    } else if (event.key === " ") {
      event.preventDefault();
      target.blur(); // Or the button last clicked would be clicked again.
      if (!event.repeat && (this.next.game?.winner || !this.layout?.key(event))) this.switches.press();
    } else if (event.repeat && !event.key.startsWith("Arrow")) {
      event.preventDefault();
    } else if (event.key === "t") {
      this.switches.pressTimed();
    } else if (event.key === "Enter" && target.matches("button:focus-visible, a")) {
      return;
    } else if (this.layout?.key(event)) {
      event.preventDefault();
    } else {
      const keyed = [...this.entry.querySelectorAll("button")].find(
        (each) => each.dataset.key === event.key && each.offsetParent,
      );
      if (keyed) event.preventDefault();
      keyed?.click();
    }
  }
}

new Frame();
