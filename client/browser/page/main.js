// Puts the page's parts around the client core, which has every screen. Each event goes to the
// core, and whatever the core then paints goes to the screen.
import { dropCode, dropQuery, readAddress } from "./address.js";
import { copy } from "./clipboard.js";
import { TouchControls } from "./controls.js";
import { Core } from "./core.js";
import { Grid } from "./grid.js";
import { Keyboard } from "./keyboard.js";
import { hideNotice, offerSettings, showNotice } from "./notice.js";
import { watchPointer } from "./pointer.js";
import { Screen } from "./screen.js";
import { Socket } from "./socket.js";
import * as storage from "./storage.js";
import { canInflate, inflate } from "./text.js";

const BELL_MS = 60;

class Page {
  /** @param {import("./core.js").Options} options */
  constructor(options) {
    this.options = options;
    this.running = new AbortController();
    this.wasWelcomed = false;
    this.deadline = 0;
    this.nextUpdate = 0;
    this.core = new Core(this.driver());
    this.socket = new Socket({
      connected: () => this.tell((core) => core.connected()),
      receive: (lines) => this.tell((core) => core.receive(lines)),
      lost: (reason) => this.tell((core) => core.lost(reason)),
    });
    /** @type {{grid: Grid, screen: Screen, keyboard: Keyboard, controls: TouchControls} | null} */
    this.parts = null;
  }

  /** Once the core is loaded. */
  start() {
    if (!this.core.start(this.options)) return;
    this.carryActs();
    const grid = new Grid(this.core.smallestScreen());
    const screen = new Screen(grid, (style) => this.core.look(style));
    const keyboard = new Keyboard(
      {
        key: (name) => this.tell((core) => core.key(name)),
        type: (text, pasted) => this.tell((core) => core.type(text, pasted)),
      },
      this.running.signal
    );
    const controls = new TouchControls({
      press: (key) => {
        keyboard.commit();
        this.tell((core) => core.key(key));
      },
      setTouch: (touch) => this.tell((core) => core.setTouch(touch)),
    });
    watchPointer(grid, {
      point: (name, cell) => {
        if (name === "Click") keyboard.commit();
        this.tell((core) => core.key(name, cell));
      },
      tapped: () => keyboard.summon(),
    });
    this.parts = { grid, screen, keyboard, controls };

    const redraw = () => {
      screen.reset();
      this.tell((core) => core.repaint());
    };
    grid.watch(redraw);
    // A phone may drop the pictures of a tab that is out of sight.
    document.addEventListener("visibilitychange", redraw);
    screen.canvas.addEventListener("contextrestored", redraw);
  }

  /**
   * Carries unanswered actions over a reload. A phone may end a hidden tab without warning, so they
   * are saved whenever it goes out of sight.
   * @private
   */
  carryActs() {
    this.core.restoreActs(storage.swapActs(""));
    const { signal } = this.running;
    const save = () => storage.swapActs(this.core.saveActs());
    const forget = () => storage.swapActs("");
    window.addEventListener("pagehide", save, { signal });
    document.addEventListener("visibilitychange", () => (document.hidden ? save() : forget()), {
      signal,
    });
    signal.addEventListener("abort", forget);
  }

  /**
   * Tells the core of something, and shows what comes of it.
   * @private
   * @param {(core: Core) => void} news
   */
  tell(news) {
    try {
      if (!this.running.signal.aborted) news(this.core);
      if (!this.running.signal.aborted) this.update();
    } catch (error) {
      console.error(error);
      this.stop();
      showNotice("The game has met a bug, and stopped. Nothing is lost: reload to go on.", {
        again: "Reload",
      });
    }
  }

  /** @private */
  update() {
    if (!this.parts || !this.parts.grid.columns) return;
    const { grid, screen, keyboard, controls } = this.parts;
    const { picture, bell, wakeInMs } = this.core.update(grid.columns, grid.rows);
    if (this.running.signal.aborted) return;
    clearTimeout(this.nextUpdate);
    if (wakeInMs >= 0) this.nextUpdate = window.setTimeout(() => this.tell(() => {}), wakeInMs);
    if (bell && navigator.vibrate) navigator.vibrate(BELL_MS);
    if (!picture) return;
    hideNotice();
    screen.show(picture.cells);
    controls.show(picture.controls);
    keyboard.show(picture.controls, picture.caret);
    if (picture.caret) grid.reveal(picture.caret.y);
  }

  /** @private */
  stop() {
    this.running.abort();
    this.socket.hangUp();
  }

  /**
   * @private
   * @param {string | null} problem
   * @param {number} actsUnanswered
   */
  exit(problem, actsUnanswered) {
    this.stop();
    if (problem) {
      const again = this.wasWelcomed ? "Play here" : "Try again";
      showNotice(problem, { again, rename: Boolean(this.options.name) });
    } else if (this.options.replay) {
      showNotice("That was the replay.", { again: "Play", reload: false });
    } else {
      const message = actsUnanswered
        ? "The server is out of reach, and may have missed your last actions."
        : "Nothing is lost. Come back to this address whenever you like.";
      showNotice(message, { again: "Play", reload: false, rename: Boolean(this.options.name) });
    }
  }

  /**
   * @private
   * @returns {import("./core.js").Driver}
   */
  driver() {
    return {
      setDeadline: (inMs) => {
        clearTimeout(this.deadline);
        if (inMs !== null)
          this.deadline = window.setTimeout(() => this.tell((core) => core.wake()), inMs);
      },
      connect: () => this.socket.connect(),
      hangUp: () => this.socket.hangUp(),
      send: (lines) => this.socket.send(lines),
      key: (holder) => {
        const account = storage.account(holder);
        return account && account.key;
      },
      copyKey: storage.copyAccount,
      rememberName: (name) => {
        this.wasWelcomed = true;
        this.options.name = name;
        storage.update((saved) => (saved.name = name));
        storage.holdCode("");
        dropQuery();
      },
      rememberInvite: () => {
        const { invite } = this.options;
        if (!invite) return;
        storage.update((saved) => (saved.invite = invite));
        storage.showInviteToBoard(invite);
      },
      recallPass: (holder) => {
        const account = storage.account(holder);
        return (account && account.pass) || null;
      },
      rememberPass: storage.savePass,
      copy,
      inflate: async (job, deflated, sizeMax) => {
        const bytes = await inflate(deflated, sizeMax);
        this.tell((core) => core.inflated(job, bytes));
      },
      exit: (problem, actsUnanswered) => this.exit(problem, actsUnanswered),
    };
  }
}

/**
 * What the player came for, or a sentence that says why they cannot have it.
 * @returns {import("./core.js").Options | string}
 */
function gatherOptions() {
  if (typeof WebAssembly !== "object") {
    return (
      "This browser has no WebAssembly, which the game needs. Turn off any lockdown or strict " +
      "security mode for this site, or use another browser."
    );
  }
  const { code, problem, replay, watch, askName } = readAddress();
  if (replay && !canInflate) return "This browser is too old to unpack a replay. Use a newer one.";

  // Any code is better than none. But an old invite or a link must not replace one that has let a
  // name in, so then it waits in this tab for the server to confirm it.
  const isGiven = Boolean(code) && !problem;
  let saved = storage.update((saved) => {
    if (isGiven && !saved.name) saved.invite = code;
  });
  if (typeof saved === "string") {
    if (!replay) return saved;
    saved = storage.blank(); // A replay needs no key.
  }
  // Whoever has a name here needs no code.
  if (problem && !saved.name && !replay) return problem;
  dropCode();

  const { name, settings } = saved;
  if (isGiven) storage.holdCode(code);
  const invite = isGiven ? code : storage.heldCode() || saved.invite;
  if (saved.invite) storage.showInviteToBoard(saved.invite);
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const seed = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
  const askWhose = isGiven || (Boolean(invite) && !name);
  return { name, askName, askWhose, invite, replay, watch, settings, reducedMotion, seed };
}

async function fetchFingerprint() {
  const response = await fetch("/client/fingerprint");
  if (!response.ok) throw new Error(`the fingerprint: ${response.status}`);
  storage.useServer(await response.text());
}

async function main() {
  // A link that is pasted into this tab changes only the fragment, which loads nothing.
  window.addEventListener("hashchange", () => location.reload());

  const options = gatherOptions();
  if (typeof options === "string") return showNotice(options);
  offerSettings(options.settings, (text) => storage.update((saved) => (saved.settings = text)));
  const page = new Page(options);
  try {
    await Promise.all([page.core.load(fetch("/client/core.wasm")), fetchFingerprint()]);
  } catch (error) {
    console.error(error);
    return showNotice(
      "The game did not load: the network may be down, or the server full. Try again in a " +
        "minute; if that does not help, use a newer browser."
    );
  }
  page.start();
}

main();
