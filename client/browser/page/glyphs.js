// Draws characters into cells, in the device's pixels. Lines and blocks are made of rectangles,
// since a font's would leave gaps between cells.

/**
 * The arms of each line, by the points of the compass.
 * @type {Record<string, string>}
 */
const LINES = {
  "─": "we",
  "│": "ns",
  "┌": "se",
  "┐": "sw",
  "└": "ne",
  "┘": "nw",
  "├": "nse",
  "┤": "nsw",
  "┬": "swe",
  "┴": "nwe",
  "┼": "nswe",
};

/**
 * The top and bottom of each block, in halves of a cell, and how solid it is.
 * @type {Record<string, number[]>}
 */
const BLOCKS = {
  "█": [0, 2, 1],
  "▀": [0, 1, 1],
  "▄": [1, 2, 1],
  "░": [0, 2, 0.25],
  "▒": [0, 2, 0.5],
  "▓": [0, 2, 0.75],
};

/** How far below the middle of a row the baseline lies, in the font's size. */
const BASELINE = 0.35;

/**
 * @typedef {object} Metrics
 * @property {number} width Of a cell.
 * @property {number} height
 * @property {number} fontSize
 * @property {string} fontFamily
 */

/**
 * A picture of the text on its background, so many cells wide. What is too wide is squeezed.
 * @param {string} text
 * @param {number} columns
 * @param {import("./core.js").Look} look
 * @param {Metrics} metrics
 */
export function drawTile(text, columns, look, metrics) {
  const tile = document.createElement("canvas");
  const width = (tile.width = columns * metrics.width);
  const height = (tile.height = metrics.height);
  const pen = /** @type {CanvasRenderingContext2D} */ (tile.getContext("2d"));
  pen.fillStyle = look.background;
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = look.foreground;

  const stroke = Math.max(1, Math.round(metrics.width / 10));
  const [x, y] = [(width - stroke) >> 1, height >> 1];
  const baseline = Math.round(height / 2 + BASELINE * metrics.fontSize);
  if (LINES[text]) {
    const arms = LINES[text];
    if (arms.includes("n")) pen.fillRect(x, 0, stroke, y + stroke);
    if (arms.includes("s")) pen.fillRect(x, y, stroke, height);
    if (arms.includes("w")) pen.fillRect(0, y, x + stroke, stroke);
    if (arms.includes("e")) pen.fillRect(x, y, width, stroke);
  } else if (BLOCKS[text]) {
    const [top, bottom, solidity] = BLOCKS[text];
    const edges = [0, y, height];
    pen.globalAlpha = solidity;
    pen.fillRect(0, edges[top], width, edges[bottom] - edges[top]);
  } else {
    pen.font = `${look.bold ? "bold " : ""}${metrics.fontSize}px ${metrics.fontFamily}`;
    pen.direction = /^[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}]/u.test(text)
      ? "rtl"
      : "ltr";
    pen.textAlign = "left";
    const spare = Math.min(width - pen.measureText(text).width, metrics.width);
    pen.fillText(text, Math.max(0, Math.round(spare / 2)), baseline, width + 1);
  }
  if (look.underline)
    pen.fillRect(0, Math.min(baseline + 2 * stroke, height - stroke), width, stroke);
  return tile;
}
