// The client core, as a JavaScript object. This is the only file that touches the module's memory.
// client/browser/page.h declares what it imports, and exports.h what it exports.
import * as text from "./text.js";

/**
 * @typedef {object} Options What the player came for.
 * @property {string} name The last one used, or "".
 * @property {boolean} askName Even if there is one.
 * @property {boolean} askWhose The invite may be a link for one name.
 * @property {string} invite The link's code, or "".
 * @property {string | null} replay A score's id.
 * @property {string | null} watch A player's name.
 * @property {string} settings As in a settings file.
 * @property {boolean} reducedMotion
 * @property {number} seed
 *
 * @typedef {object} Controls What a touch screen should offer.
 * @property {boolean} typing
 * @property {boolean} digits
 * @property {boolean} pad
 * @property {{label: string, code: number}[]} buttons
 *
 * @typedef {{x: number, y: number, isLow?: boolean}} Cell
 *
 * @typedef {object} Picture
 * @property {Int32Array} cells For each: a character, two accents and a style. Not to be kept.
 * @property {Cell | null} caret
 * @property {Controls} controls
 *
 * @typedef {{picture: Picture | null, bell: boolean, wakeInMs: number}} Frame
 *
 * @typedef {{foreground: string, background: string, bold: boolean, underline: boolean}} Look
 *
 * @typedef {object} Driver What the core asks for. None may call it back before returning.
 * @property {(inMs: number | null) => void} setDeadline For `wake`.
 * @property {() => void} connect
 * @property {() => void} hangUp
 * @property {(lines: string) => void} send
 * @property {(holder: string) => string | null} key
 * @property {(oldHolder: string, newHolder: string) => boolean} copyKey
 * @property {(name: string) => void} rememberName
 * @property {() => void} rememberInvite
 * @property {(holder: string) => string | null} recallPass
 * @property {(holder: string, pass: string) => void} rememberPass
 * @property {(text: string) => void} copy
 * @property {(job: number, deflated: Uint8Array, sizeMax: number) => void} inflate
 * @property {(problem: string | null, actsUnanswered: number) => void} exit
 */

export const CELL_WORDS = 4;

/** `enum json_type` */
const JSON_TYPES = { null: 1, false: 2, true: 3, number: 4, string: 5, array: 6, object: 7 };

const WASI_ENOSYS = 52;

/** The core's clock is never 0. */
const now = () => performance.now() + 1;

/** @param {number} rgb */
const colour = (rgb) => `#${rgb.toString(16).padStart(6, "0")}`;

export class Core {
  /** @param {Driver} driver */
  constructor(driver) {
    this.driver = driver;
    this.encoder = new TextEncoder();
    this.decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    /** @type {Record<string, (...numbers: number[]) => number>} */
    this.exports = {};
    this.memory = new WebAssembly.Memory({ initial: 0 });
    this.client = 0;
  }

  /** @param {Response | Promise<Response>} download Of core.wasm. */
  async load(download) {
    const { instance } = await WebAssembly.instantiateStreaming(download, {
      page: this.imports(),
      // The C library's printf brings in calls on files, which the core never makes.
      wasi_snapshot_preview1: new Proxy({}, { get: () => () => WASI_ENOSYS }),
    });
    const { memory, ...functions } = instance.exports;
    this.memory = /** @type {WebAssembly.Memory} */ (memory);
    this.exports = /** @type {typeof this.exports} */ (functions);
    this.exports._initialize();
  }

  /**
   * False, after the driver's `exit`, if the options will not do.
   * @param {Options} options
   */
  start(options) {
    this.client = this.lend(JSON.stringify(options), (json) => this.exports.client_new(json));
    return this.client !== 0;
  }

  connected() {
    this.exports.client_connected(this.client);
  }

  /** @param {string} reason */
  lost(reason) {
    this.lend(reason, (at) => this.exports.client_lost(this.client, at));
  }

  /** @param {string} lines */
  receive(lines) {
    this.lend(lines, (at) => this.exports.client_receive(this.client, at));
  }

  /** The actions that the server has not answered, or "". */
  saveActs() {
    const at = this.exports.client_save_acts(this.client);
    const saved = this.read(at);
    this.exports.free(at);
    return saved;
  }

  /** @param {string} saved */
  restoreActs(saved) {
    this.lend(saved, (at) => this.exports.client_restore_acts(this.client, at));
  }

  repaint() {
    this.exports.client_repaint(this.client);
  }

  wake() {
    this.exports.client_wake(this.client);
  }

  /**
   * @param {number} job
   * @param {Uint8Array | null} bytes
   */
  inflated(job, bytes) {
    const at = bytes ? this.giveBytes(bytes) : 0;
    this.exports.client_inflated(this.client, job, at, bytes ? bytes.length : 0);
    this.exports.free(at);
  }

  /**
   * @param {string | number} key Its name, or a button's code.
   * @param {Cell} cell
   */
  key(key, { x, y, isLow = false } = { x: 0, y: 0 }) {
    const code = typeof key === "number" ? key : this.lend(key, this.exports.client_key_code);
    this.exports.client_key(this.client, code, x, y, Number(isLow));
  }

  /** @param {boolean} touch */
  setTouch(touch) {
    this.exports.client_set_touch(this.client, Number(touch));
  }

  /**
   * @param {string} typed
   * @param {boolean} pasted
   */
  type(typed, pasted) {
    this.lend(typed, (at) => this.exports.client_type(this.client, at, Number(pasted)));
  }

  /**
   * @param {number} columns
   * @param {number} rows
   * @returns {Frame}
   */
  update(columns, rows) {
    const frame = this.exports.client_update(this.client, columns, rows);
    const [painted, wakeInMs, bell, cells, x, y, controls] = new Int32Array(
      this.memory.buffer,
      frame
    );
    if (!painted) return { picture: null, bell: bell !== 0, wakeInMs };
    const picture = {
      cells: new Int32Array(this.memory.buffer, cells, columns * rows * CELL_WORDS),
      caret: x < 0 ? null : { x, y },
      controls: JSON.parse(this.read(controls)),
    };
    return { picture, bell: bell !== 0, wakeInMs };
  }

  smallestScreen() {
    return { columns: this.exports.client_columns_min(), rows: this.exports.client_rows_min() };
  }

  /**
   * @param {number} style
   * @returns {Look}
   */
  look(style) {
    const emphasis = this.exports.client_emphasis(style);
    return {
      foreground: colour(this.exports.client_foreground(this.client, style)),
      background: colour(this.exports.client_background(this.client, style)),
      bold: (emphasis & 1) !== 0,
      underline: (emphasis & 2) !== 0,
    };
  }

  /**
   * A view that lasts until the module next allocates.
   * @private
   * @param {number} at
   * @param {number} [size]
   */
  bytes(at, size) {
    return new Uint8Array(this.memory.buffer, at, size);
  }

  /**
   * @private
   * @param {number} at
   * @param {number} size
   */
  read(at, size = this.bytes(at).indexOf(0)) {
    return this.decoder.decode(this.bytes(at, size));
  }

  /**
   * A copy, followed by a NUL, that the module is to free.
   * @private
   * @param {Uint8Array} bytes
   */
  giveBytes(bytes) {
    const at = this.exports.client_allocate(bytes.length + 1);
    this.bytes(at).set(bytes);
    return at;
  }

  /**
   * @private
   * @param {string | null} string
   */
  give(string) {
    return string === null ? 0 : this.giveBytes(this.encoder.encode(string));
  }

  /**
   * @private
   * @param {string} string
   * @param {(at: number) => number} call
   */
  lend(string, call) {
    const at = this.give(string);
    const result = call(at);
    this.exports.free(at);
    return result;
  }

  /**
   * @private
   * @param {number} parent
   * @param {string | null} key
   * @param {unknown} value
   */
  addNode(parent, key, value) {
    const isWord = value === null || typeof value === "boolean";
    const type = isWord ? String(value) : Array.isArray(value) ? "array" : typeof value;
    const node = this.exports.json_node_add(
      parent,
      this.give(key),
      JSON_TYPES[/** @type {keyof JSON_TYPES} */ (type)],
      typeof value === "number" ? value : 0,
      this.give(typeof value === "string" ? value : null)
    );
    if (typeof value === "object" && value) {
      for (const [name, child] of Object.entries(value))
        this.addNode(node, type === "array" ? null : name, child);
    }
    return node;
  }

  /**
   * @private
   * @returns {Record<string, (...numbers: number[]) => unknown>}
   */
  imports() {
    const { driver } = this;
    return {
      page_now_ms: now,
      page_utc_offset_s: (unixTime) => -60 * new Date(unixTime * 1000).getTimezoneOffset(),
      page_set_deadline: (atMs) => driver.setDeadline(atMs < 0 ? null : Math.ceil(atMs - now())),

      page_connect: () => driver.connect(),
      page_hang_up: () => driver.hangUp(),
      page_send: (lines, size) => driver.send(this.read(lines, size)),

      page_key: (holder) => this.give(driver.key(this.read(holder))),
      page_copy_key: (from, to) => driver.copyKey(this.read(from), this.read(to)),
      page_remember_name: (name) => driver.rememberName(this.read(name)),
      page_remember_invite: () => driver.rememberInvite(),
      page_recall_pass: (holder) => this.give(driver.recallPass(this.read(holder))),
      page_remember_pass: (holder, pass) => driver.rememberPass(this.read(holder), this.read(pass)),

      page_copy: (at) => driver.copy(this.read(at)),
      page_inflate: (job, at, size, sizeMax) =>
        driver.inflate(job, this.bytes(at, size).slice(), sizeMax),
      page_exit: (problem, acts) => driver.exit(problem ? this.read(problem) : null, acts),
      page_report_bug: (report) => console.error(this.read(report)),

      page_json_parse: (json, size, depthMax) => {
        const value = text.parseJson(this.read(json, size), depthMax);
        return value === undefined ? 0 : this.addNode(0, null, value);
      },
      page_base64_decode: (base64, room) => {
        const bytes = text.decodeBase64(this.read(base64));
        this.bytes(room).set(bytes);
        return bytes.length;
      },
      page_unicode_category: text.category,
      page_unicode_is_ignorable: text.isIgnorable,
      page_unicode_is_wide: text.isWide,
      page_unicode_to_upper: text.toUpper,
      page_unicode_without_accents: text.withoutAccents,
      page_unicode_compose: (at) => this.give(this.read(at).normalize("NFC")),
      page_unicode_fold: (at) => this.give(text.fold(this.read(at))),
    };
  }
}
