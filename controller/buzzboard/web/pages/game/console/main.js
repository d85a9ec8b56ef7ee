/** The console's frame: the score, what just happened, the sport's own layout, the tools and the switches. */
/** @import { Assignment, DeskContact, GameEntry } from "#server" */
/** @import { Board, Child, Clock, Command, Game, GameEvent, Next, NextOf, Side, Sport } from "../../shared/types.js" */
/** @import { Correctable } from "./correction.js" */
import { BoardAlarm } from "../../relay/alarm.js";
import { Switches } from "../../relay/controls.js";
import { paired, pairing } from "../../shared/api.js";
import { button, fill, h, toast } from "../../shared/dom.js";
import { knowTeams } from "../../shared/fit.js";
import { live } from "../../shared/live.js";
import { pairingForm } from "../../shared/pairing.js";
import { play } from "../../shared/sound.js";
import { cover } from "../../shared/taps.js";
import { Awake } from "../../shared/wake-lock.js";
import { BasketballLayout } from "../../sports/basketball/layout.js";
import { FootballLayout } from "../../sports/football/layout.js";
import { Timers } from "../countdowns.js";
import { isFinal } from "../game.js";
import { ClockControl } from "./clock-control.js";
import { DeskAlerts } from "./desk-alerts.js";
import { previewRewrite } from "./history.js";
import { listenToKeys } from "./keys.js";
import { betweenGames, offeredMatch, openCorrection, openMenu } from "./menu.js";
import { Panel } from "./panel.js";
import { scoreStrip, situationLine } from "./score-strip.js";
import { Sender } from "./sender.js";
import { justHappened, Told } from "./told.js";
import { Troubles } from "./troubles.js";
import { say } from "./voice.js";

/**
 * @typedef {object} Tool
 * @property {string} label
 * @property {string} key
 * @property {string} title
 * @property {() => Child} content
 */

/**
 * A sport's part of the console. Nothing in it moves during a game.
 * @typedef {object} Layout
 * @property {HTMLElement} stage
 * @property {HTMLElement} controls
 * @property {HTMLElement} lead the large button, which a key presses too
 * @property {boolean} drafting something is half entered
 * @property {boolean} usesBoard
 * @property {(from?: Command) => void} begin a new play, or the amendment of a command
 * @property {() => void} draw
 * @property {(side: Side) => string} marks what a team has left, or has used
 * @property {() => Tool[]} tools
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
  game_clock_warning: "warning",
  game_clock_expired: "horn",
  quarter_ended: "horn",
  half_time: "horn",
  final: "horn",
};

/** In a timed game, the horn for these has sounded at 0:00. @type {GameEvent["type"][]} */
const PERIOD_ENDS = ["quarter_ended", "half_time", "final"];

export class Frame {
  constructor() {
    /** The game as it stands. @type {Next} */
    this.present = {
      game: null,
      offers: [],
      guide: {},
      undo: null,
      redo: null,
      play_began: 0,
      when_clock_runs_out: null,
    };
    /** The entry that is being amended, and the game as it stood before it. @type {{entry: GameEntry, next: Next} | null} */
    this.amending = null;
    /** @type {Layout | null} */
    this.layout = null;
    /** The match that the arena offers. @type {Assignment | null} */
    this.assignment = null;
    /** @type {string | null} */
    this.interrupted = null;
    this.expired = false;
    this.sender = new Sender();
    this.timers = new Timers();
    this.timers.onSecond = (seconds) => seconds > 0 && seconds <= 5 && play("tick");
    this.gameClock = new ClockControl(this);
    /** The game clock's horn has sounded, and the period has not yet ended. */
    this.hornSounded = false;
    this.switches = new Switches(this.timers.meter);
    this.troubles = new Troubles(() => this.drawAlerts());
    this.desk = new DeskAlerts(() => this.drawAlerts());
    this.awake = new Awake(() => this.drawAlerts());
    this.alarm = new BoardAlarm();
    this.told = new Told(this);
    this.score = h("div");
    this.situation = h("h1", { id: "situation" });
    this.clockLabel = h("span", "quiet");
    this.alerts = h("div", "alerts");
    this.stage = h("div", "stage");
    this.controls = h("div", "control-slot");
    this.tools = h("nav", { class: "tools", "aria-label": "Tools" });
    this.entry = h("div", "entry", this.told.element, this.alerts, this.stage, this.controls, this.tools);
    this.panel = new Panel(this.entry);
    const clock = h("p", "clock", this.clockLabel, this.timers.seconds);
    document.body.append(
      h("header", {}, this.score, h("div", "situation", this.situation, clock)),
      h("main", {}, pairingForm(), this.entry),
      this.switches.element,
    );
    pairing.addEventListener("change", () => this.draw());
    listenToKeys(this);
    live(
      "/live/table",
      {
        play: (next) => this.show(next),
        board: (board, at) => this.showBoard(board, at),
        clock: (clock, at) => this.showClock(clock, at),
        desk: (contact) => this.showDesk(contact),
        health: ({ parts }) => this.troubles.take(parts),
        events: (event) => this.sound(event),
        press_refused: ({ message }) => toast(message),
        assignment: (assignment) => {
          this.assignment = assignment;
          this.drawAlerts();
        },
      },
      { onLost: () => this.showOffline() },
    );
  }

  showOffline() {
    this.timers.clear();
    this.gameClock.draw();
    this.switches.draw(null);
    this.alarm.lostTouch();
  }

  /** What the console shows and acts on. */
  get next() {
    return this.amending?.next ?? this.present;
  }

  /** @param {GameEvent} event */
  sound({ type, text, again }) {
    const [sound, endsPeriod] = [SOUNDS[type], PERIOD_ENDS.includes(type)];
    if (again || !sound) return;
    if (!(endsPeriod && this.hornSounded)) play(sound);
    if (endsPeriod || type === "game_clock_expired") this.hornSounded = !endsPeriod;
    if (type === "game_clock_warning" || type === "game_clock_expired") say(text);
  }

  /** @param {Clock} clock @param {number} at */
  showClock(clock, at) {
    const was = this.timers.game.view;
    this.timers.setClock(clock, at);
    fill(this.clockLabel, clock.label);
    if (clock.expired !== this.expired) {
      this.expired = clock.expired;
      this.told.draw();
    }
    const { view } = this.timers.game;
    if (view?.running) this.hornSounded = false;
    this.gameClock.draw();
    if (!!view !== !!was) this.draw();
    else if (view?.expired !== was?.expired) this.told.draw();
  }

  /** A void takes the plays away, perhaps from under a finger. @param {DeskContact} contact */
  showDesk(contact) {
    const wasVoid = this.desk.isVoid(this.present.game);
    this.desk.take(contact);
    if (this.desk.isVoid(this.present.game) === wasVoid) return;
    this.panel.playEnded();
    this.draw();
    cover(this.entry);
  }

  /** @param {Board} board @param {number} at */
  showBoard(board, at) {
    this.timers.setBoard(board, at);
    const modeIsNews = board.mode !== this.switches.board?.mode;
    this.switches.draw(board);
    this.alarm.show(board);
    if (modeIsNews) this.layout?.draw();
    if (board.interrupted === this.interrupted) return;
    this.interrupted = board.interrupted;
    this.drawAlerts();
  }

  /** A step or a run of the board leaves alone whatever is half entered. Only a new play ends it. @param {Next} next */
  show(next) {
    const [was, game] = [this.present.game, next.game];
    const sameGame = was?.game_id === game?.game_id;
    const moved = !sameGame || was?.revision !== game?.revision;
    const newPlay = !sameGame || next.play_began > (was?.revision ?? 0);
    const fromElsewhere = moved && !this.sender.accountsFor(game);
    const undone = !!next.redo && next.redo === this.present.undo;
    const leadMeant = this.layout?.lead.dataset.means;
    this.present = next;
    knowTeams(game ? [game.home, game.away] : []);
    document.body.dataset.revision = String(game?.revision ?? 0);
    if (!sameGame) this.amending = null;
    if (newPlay && !this.amending) {
      if (fromElsewhere && (this.layout?.drafting || this.panel.endsWithThePlay))
        toast(`Entered on another console: ${justHappened(next) ?? "the game has changed."}`);
      if (game?.sport !== was?.sport) this.layout = game && this.layoutFor(game.sport);
      this.layout?.begin();
    }
    if (newPlay) this.panel.playEnded();
    this.draw();
    if (was && this.layout && this.layout.lead.dataset.means !== leadMeant) cover(this.layout.lead);
    if (!was || !moved) return;
    if (fromElsewhere) cover(this.told.undo);
    if (game && (newPlay || game.last_play !== was.last_play))
      say(undone ? `Undone: ${next.redo}` : justHappened(next), !isFinal(game) && `${game.situation}.`);
  }

  /** @param {Sport} sport of the game that is on */
  layoutFor(sport) {
    const SportLayout = /** @type {new (frame: Omit<Frame, "next">) => Layout} */ (LAYOUTS[sport]);
    return new SportLayout(this);
  }

  /** Go back to before an entry, to enter something else in its place. Null returns to the present. @param {Frame["amending"]} amending */
  amend(amending) {
    this.amending = amending;
    this.panel.close();
    this.layout?.begin(/** @type {Command | undefined} */ (amending?.entry.command));
    this.draw();
    if (amending?.entry.command.type === "correct") openCorrection(this);
  }

  draw() {
    const { layout } = this;
    const { game } = this.next;
    const playing = layout && !isFinal(game) && !this.desk.isVoid(game);
    this.entry.hidden = !paired();
    this.entry.classList.toggle("amending", !!this.amending);
    this.switches.element.classList.toggle("unused", !!playing && !layout.usesBoard);
    const clock = this.amending ? null : this.timers.game;
    fill(
      this.score,
      game && layout && scoreStrip(game, (side) => layout.marks(side), this.gameClock.button(game), clock),
    );
    fill(this.situation, game ? situationLine(game) : h("b", {}, "Buzzboard"));
    if (!layout?.stage.isConnected) fill(this.stage, layout?.stage);
    if (!playing) this.showBetweenGames();
    else if (!layout.controls.isConnected) fill(this.controls, layout.controls);
    const tools = (playing ? [...layout.tools(), ...this.gameClock.tools()] : []).map(
      ({ label, key, title, content }) =>
        button(label, () => this.panel.open(title, content(), { forThisPlay: true }), { "data-key": key }),
    );
    fill(
      this.tools,
      tools,
      this.amending
        ? button("Correct", () => openCorrection(this))
        : button("Menu", () => openMenu(this), { "data-key": "m" }),
    );
    this.told.draw();
    layout?.draw();
    this.drawAlerts();
  }

  /** It is drawn once for each game, so that a time typed for a practice run outlasts the run. */
  showBetweenGames() {
    const gameId = this.next.game?.game_id ?? "none";
    if (!this.controls.querySelector(`.between[data-game="${gameId}"]`))
      fill(this.controls, betweenGames(this, gameId));
  }

  /** They take their room from the stage, so a finger that was on its way there lands on nothing. */
  drawAlerts() {
    const [height, interrupted] = [this.alerts.offsetHeight, this.interrupted];
    const wasShown = this.stage.offsetHeight > 0 && !!this.layout;
    fill(
      this.alerts,
      this.desk.voidAlert(this.present.game),
      offeredMatch(this),
      this.desk.outageAlert(),
      this.troubles.alerts(),
      interrupted && h("p", { id: "interrupted", role: "alert" }, interrupted),
      this.awake.alert(),
    );
    if (wasShown && this.alerts.offsetHeight !== height) for (const part of [this.alerts, this.stage]) cover(part);
  }

  /**
   * Enter a command, and say whether it was accepted. During an amendment it is previewed instead.
   * @param {Command} body @param {Game | null} [seen] the game as the user saw it
   */
  async send(body, seen = this.present.game) {
    if (this.amending && body.type !== "amend") {
      await previewRewrite(this, { type: "amend", seq: this.amending.entry.seq, with: { ...body } });
      return false;
    }
    const { content } = this.panel;
    const accepted = await this.sender.send(body, seen);
    if (accepted && content === this.panel.content) this.panel.close();
    return accepted;
  }
}

new Frame();
