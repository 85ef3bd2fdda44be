// Leads a player through a playtest: a welcome, each level under each tuning, a vote, and thanks.

import { element, fail, loaded, loadSetup, runProgram, save, whenGraphicsAreLost } from "./load.js";
import { followGamepad } from "./tester-gamepad.js";
import { Run } from "./tester-run.js";
import { TouchControls } from "./touch.js";

/**
 * What the Go program offers the page.
 * @typedef {object} Game
 * @property {(player: string, swapped: boolean, resumed: boolean) => void} start
 * @property {(stage: number, round: number, checkpoint: number[] | null) => void} enter
 * @property {(playing: boolean) => void} play
 * @property {() => void} retry
 * @property {(choice: string, comment: string) => void} vote
 * @property {() => void} finish
 * @property {() => void} stop
 * @property {() => Uint8Array} take the next piece of the recording, which may be empty
 *
 * @typedef {{ID: string, Stages: unknown[], Sends: boolean, Names: unknown[] | null}} Setup
 */

const cards = ["welcome", "pause", "vote", "thanks"];

class Playtest {
  /**
   * @param {Setup} setup
   * @param {Game} game
   * @param {HTMLElement} canvas
   */
  constructor(setup, game, canvas) {
    this.setup = setup;
    this.game = game;
    this.canvas = canvas;
    this.rounds = setup.Names?.length || 1;
    this.card = "";
    this.unrecordedVote = false;
    this.run = new Run(setup.ID, () => this.halt("This playtest goes on in another tab. Reload to bring it back here."));
    document.body.classList.toggle("compares", this.rounds > 1);
    document.body.classList.toggle("sending", setup.Sends);
    this.listen();
    this.timer = setInterval(() => this.keep(), 1000);

    const { id, swapped, screen } = this.run.progress;
    if (screen === "play" || screen === "vote") game.start(id, swapped, this.run.pieces.length > 0);
    if (screen === "play") this.enter("Welcome back", "You go on from your last checkpoint.");
    else this.show(screen);
    if (setup.Sends) this.run.sendEarlier();
    this.keep();
  }

  listen() {
    const on = (/** @type {string} */ id, /** @type {() => void} */ act) => element(id).addEventListener("click", () => {
      if (!element(id).closest(".fresh")) act();
    });
    on("start", () => this.start());
    on("go-on", () => this.show(""));
    on("skip", () => this.next());
    on("retry", () => {
      this.game.retry();
      this.show("");
    });
    on("download", () => {
      save(this.run.file("", "application/octet-stream"));
      this.run.note({ safe: true });
    });
    // Browsers share only a few types of file. A report knows a recording by what is in it.
    const files = () => [this.run.file(".txt", "text/plain")];
    this.canShare = navigator.canShare?.({ files: files() }) ?? false;
    on("share", () => navigator.share({ files: files() }).then(() => this.run.note({ safe: true }), () => { /* the player chose not to */ }));
    on("another", () => {
      clearInterval(this.timer);
      this.run.forget();
      location.reload();
    });

    const ballot = /** @type {HTMLFormElement} */ (element("ballot"));
    const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (ballot.elements.namedItem(name));
    field("vote").value = this.run.progress.vote;
    field("comment").value = this.run.progress.comment;
    ballot.addEventListener("input", () => {
      this.run.note({ vote: field("vote").value, comment: field("comment").value });
      this.unrecordedVote = true; // it counts even if Done is never pressed
    });
    ballot.addEventListener("submit", (event) => {
      event.preventDefault();
      this.finish();
    });

    document.addEventListener("visibilitychange", () => {
      if (document.hidden && this.card === "") this.pause("Paused", "");
      this.keep();
    });
    addEventListener("pagehide", () => this.keep());
    addEventListener("beforeunload", (event) => {
      const { pieces, unkept, delivered, progress } = this.run;
      if (unkept && pieces.length > 0 && !delivered && !progress.safe && this.card !== "halted") event.preventDefault();
    });
  }

  async start() {
    this.show("starting");
    if (this.setup.Sends && this.rounds > 1) await this.run.askOrder();
    this.game.start(this.run.progress.id, this.run.progress.swapped, this.run.pieces.length > 0);
    this.run.note({ screen: "play" });
    this.enter();
  }

  /** Sets up the level that is due, and starts it at once unless there is something to say first. */
  enter(title = "", text = "") {
    const { stage, round, checkpoint } = this.run.progress;
    const levels = this.setup.Stages.length;
    this.game.enter(stage, round, checkpoint);
    element("where").textContent = [this.rounds > 1 && `Version ${round + 1} of 2`, levels > 1 && `level ${stage + 1}/${levels}`].filter(Boolean).join(", ");
    element("skip").textContent = stage + 1 < levels ? "Next level" : round + 1 < this.rounds ? "Next version" : "Finish";
    if (title) this.pause(title, text);
    else this.show("");
  }

  next() {
    const { stage, round } = this.run.progress;
    if (this.card !== "") return;
    if (stage + 1 < this.setup.Stages.length) {
      this.run.note({ stage: stage + 1, checkpoint: null });
      this.enter(`Level ${stage + 2} of ${this.setup.Stages.length}`);
    } else if (round + 1 < this.rounds) {
      this.run.note({ stage: 0, round: round + 1, checkpoint: null });
      this.enter("Now the second version", "It is the same game, but it may feel different. Afterwards, you say which felt better.");
    } else if (this.rounds > 1) {
      this.run.note({ screen: "vote" });
      this.show("vote");
    } else {
      this.finish();
    }
  }

  finish() {
    this.game.finish();
    this.show("thanks");
    this.keep();
    this.run.note({ screen: "thanks" });
  }

  /**
   * @param {string} title
   * @param {string} text
   */
  pause(title, text) {
    element("pause-title").textContent = title;
    element("pause-text").textContent = text;
    this.show("pause");
  }

  /** @param {string} why */
  halt(why) {
    this.show("halted");
    clearInterval(this.timer);
    fail(why);
  }

  /** @param {string} card none shows the game */
  show(card) {
    const interrupts = this.card === "" && this.run.progress.screen !== "welcome";
    this.card = card;
    for (const id of cards) element(id).hidden = id !== card;
    element("bar").hidden = card !== "";
    this.game.play(card === "");
    if (card === "") this.canvas.focus();
    if (!cards.includes(card)) return;
    // A press that was meant for the game must not answer the card.
    element(card).classList.toggle("fresh", interrupts);
    setTimeout(() => {
      element(card).classList.remove("fresh");
      if (this.card === card) /** @type {HTMLElement | null} */ (element(card).querySelector("button.main:not([hidden], #send)"))?.focus({ preventScroll: true });
    }, interrupts ? 500 : 0);
  }

  /** Stores and sends what has been played since the last call. */
  async keep() {
    const { vote, comment } = this.run.progress;
    if (this.unrecordedVote && vote !== "") this.game.vote(vote, comment);
    this.unrecordedVote = false;
    this.run.add(this.game.take());
    this.tell();
    if (!this.setup.Sends) return;
    await this.run.send();
    this.tell();
  }

  tell() {
    const { delivered, trouble, progress } = this.run;
    const byHand = !this.setup.Sends || (!delivered && trouble !== "");
    let text = delivered ? "Your run has arrived. You can close this page." : "Sending your run…";
    if (byHand) text = `${trouble && `${trouble} This page keeps trying. `}Please save your run, and send the file to the person who invited you.`;
    if (element("delivery").textContent !== text) element("delivery").textContent = text;
    element("download").hidden = !byHand;
    element("share").hidden = !byHand || !this.canShare;
    element("another").hidden = !delivered && !progress.safe;
    element("trouble").textContent = `${trouble} Play on, and ${this.run.unkept ? "keep this page open" : "your run is kept"}.`;
    element("trouble").hidden = trouble === "" || this.card !== "";
  }
}

async function start() {
  const setup = await loadSetup();
  const touch = new TouchControls(element("screen"));
  /** @type {Playtest} */
  let playtest;
  await runProgram("Waiting for the game.", (frame) => ({
    setup: setup.text,
    fail,
    touch: () => touch.read(),
    checkpoint: (/** @type {number[]} */ ...at) => playtest.run.note({ checkpoint: at }),
    goal: () => queueMicrotask(() => playtest.next()), // once Go has finished its tick
    ready: (/** @type {Game} */ game) => queueMicrotask(() => {
      playtest = new Playtest(setup.value, game, /** @type {HTMLElement} */ (frame.document.querySelector("canvas")));
      touch.watch(frame);
      followGamepad();
      whenGraphicsAreLost(frame, () => {
        playtest.keep();
        playtest.halt("The browser has reset its graphics. Reload the page to go on; your run is kept.");
        game.stop();
      });
      // Ebitengine cancels every key, which would keep Tab from the buttons.
      frame.addEventListener("keydown", (event) => {
        if (event.key === "Tab" || /^F\d/.test(event.key) || event.ctrlKey || event.metaKey) event.stopPropagation();
      }, true);
      loaded();
    }),
  }));
}

start().catch(fail);
