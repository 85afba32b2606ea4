// Shows the core's cells as real text: an element for each row, and in it one for each run of cells
// that look alike. Only what has changed is touched.
import { CELL_WORDS } from "./core.js";
import { element } from "./element.js";
import { byCodePoint } from "./text.js";

/**
 * @typedef {object} Run
 * @property {string} text
 * @property {number} columns
 * @property {number} style
 * @property {string} kind Its classes in page.css, or "" for plain text.
 */

/** @type {Record<string, string>} */
const DRAWN = {
  "─": "line west east",
  "│": "line north south",
  "┌": "line south east",
  "┐": "line south west",
  "└": "line north east",
  "┘": "line north west",
  "├": "line north south east",
  "┤": "line north south west",
  "┬": "line south west east",
  "┴": "line north west east",
  "┼": "line north south west east",
  "█": "block",
  "▀": "block upper",
  "▄": "block lower",
  "░": "block light",
  "▒": "block medium",
};

/** Scripts whose letters stand apart and run rightwards, so that a grid does them no harm. */
const CELLULAR =
  /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Armenian}\p{sc=Georgian}\p{sc=Common}]/u;
const SCRIPT = "script";
const SCRIPT_FONT = "system-ui, sans-serif";
const ALONE = "alone";
const SPACE = 0x20;

/**
 * Whether more cells of its kind may join a run.
 * @param {string} kind
 */
const canGrow = (kind) => kind !== ALONE && (!kind.startsWith("line") || kind === DRAWN["─"]);

export class Screen {
  /**
   * @param {import("./grid.js").Grid} grid
   * @param {(style: number) => import("./core.js").Look} look
   */
  constructor(grid, look) {
    this.grid = grid;
    this.look = look;
    this.element = element("screen");
    this.shown = new Int32Array();
    /** @type {Run[][]} */
    this.rows = [];
    /** @type {Set<string>} */
    this.classes = new Set();
    this.kindOf = byCodePoint((character) => {
      if (DRAWN[character]) return DRAWN[character];
      if (!CELLULAR.test(character)) return SCRIPT;
      return grid.isMonospaced(character) ? "" : ALONE;
    });

    const { foreground, background } = look(0);
    document.documentElement.style.setProperty("--ink", foreground);
    document.documentElement.style.setProperty("--paper", background);
  }

  /** @param {Int32Array} cells As many as the grid has. */
  show(cells) {
    const { columns, rows } = this.grid;
    if (rows !== this.rows.length || cells.length !== this.shown.length) {
      this.shown = new Int32Array(cells.length).fill(-1);
      this.rows = Array.from({ length: rows }, () => []);
      this.element.replaceChildren(...this.rows.map(() => document.createElement("div")));
    }
    const rowWords = columns * CELL_WORDS;
    for (let y = 0; y < rows; y++) {
      const [start, end] = [y * rowWords, (y + 1) * rowWords];
      let at = start;
      while (at < end && cells[at] === this.shown[at]) at++;
      if (at < end) this.showRow(y, this.runsOf(cells.subarray(start, end)));
    }
    this.shown.set(cells);
  }

  /**
   * @private
   * @param {Int32Array} row
   */
  runsOf(row) {
    /** @type {Run[]} */
    const runs = [];
    let run = { text: "", columns: 0, style: -1, kind: ALONE };
    for (let at = 0; at < row.length; at += CELL_WORDS) {
      const code = row[at];
      if (!code) continue; // The right half of a wide character.
      const style = row[at + 3];
      const isWide = row[at + CELL_WORDS] === 0;
      let text = String.fromCodePoint(code);
      if (row[at + 1])
        text += String.fromCodePoint(...row.subarray(at + 1, at + 3).filter(Boolean));

      let kind = isWide ? ALONE : code < 0x7f ? "" : this.kindOf(code);
      if (kind === "" && row[at + 1]) kind = ALONE;
      if (run.kind === SCRIPT && kind === "" && continuesSentence(row, at)) kind = SCRIPT;

      if (kind !== run.kind || style !== run.style || !canGrow(kind))
        runs.push((run = { text: "", columns: 0, style, kind }));
      run.text += text;
      run.columns += isWide ? 2 : 1;
    }
    return runs;
  }

  /**
   * @private
   * @param {number} y
   * @param {Run[]} runs
   */
  showRow(y, runs) {
    const row = this.element.children[y];
    const before = this.rows[y];
    for (let count = before.length; count > runs.length; count--) row.children[count - 1].remove();
    runs.forEach((run, index) => {
      const old = before[index];
      if (!old) row.appendChild(document.createElement("span")).append("");
      const span = /** @type {HTMLElement} */ (row.children[index]);
      if (!old || old.style !== run.style || old.columns !== run.columns || old.kind !== run.kind)
        span.className = `${this.styleClass(run.style)} ${this.widthClass(run.columns)} ${
          run.kind
        }`;
      if (!old || old.text !== run.text) /** @type {Text} */ (span.firstChild).data = run.text;
      if (run.kind === SCRIPT) this.fitScript(span, run);
      else if (old && old.kind === SCRIPT) span.removeAttribute("style");
    });
    this.rows[y] = runs;
  }

  /**
   * Such writing is set as a whole, in its own proportions, and shrinks if it outgrows its cells.
   * @private
   * @param {HTMLElement} span
   * @param {Run} run
   */
  fitScript(span, run) {
    const room = run.columns * this.grid.cell.width;
    span.style.fontSize = `${Math.min(1, room / this.grid.measure(run.text, SCRIPT_FONT))}em`;
  }

  /**
   * @private
   * @param {number} style
   */
  styleClass(style) {
    return this.defineClass(`s${style}`, () => {
      const { foreground, background, bold, underline } = this.look(style);
      return `color: ${foreground}; background-color: ${background};
        font-weight: ${bold ? "bold" : "normal"}; text-decoration: ${
        underline ? "underline" : "none"
      }`;
    });
  }

  /**
   * @private
   * @param {number} columns
   */
  widthClass(columns) {
    return this.defineClass(`w${columns}`, () => `width: calc(${columns} * var(--cell-width))`);
  }

  /**
   * @private
   * @param {string} name
   * @param {() => string} declarations
   */
  defineClass(name, declarations) {
    if (!this.classes.has(name))
      document.styleSheets[0].insertRule(`.${name} { ${declarations()} }`);
    this.classes.add(name);
    return name;
  }
}

/**
 * Whether a plain cell belongs to the writing before it: a sentence ends at two spaces.
 * @param {Int32Array} row
 * @param {number} at
 */
function continuesSentence(row, at) {
  return row[at] !== SPACE || (at + CELL_WORDS < row.length && row[at + CELL_WORDS] !== SPACE);
}
