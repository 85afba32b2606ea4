// How the window is divided into cells. Each length is a whole number of the device's pixels, so
// that neighbouring cells meet without a seam and lines are sharp.
import { element } from "./element.js";

/** A cell's height, in widths. */
const ASPECT = 2;
const MEASURED_SIZE = 100;
/** Above a phone's keyboard the screen slides rather than shrink below this cell, in CSS pixels. */
const TYPING_CELL_WIDTH_MIN = 8;
/** What is kept in sight below the caret then. */
const ROWS_BELOW_CARET = 2;

export class Grid {
  /** @param {{columns: number, rows: number}} smallest The type shrinks to fit this many cells. */
  constructor(smallest) {
    this.smallest = smallest;
    this.stage = element("stage");
    this.ruler = /** @type {CanvasRenderingContext2D} */ (
      document.createElement("canvas").getContext("2d")
    );
    this.columns = 0;
    this.rows = 0;
    /** @type {import("./glyphs.js").Metrics} In the device's pixels. */
    this.metrics = { width: 1, height: 1, fontSize: 1, fontFamily: "" };
    // These are in CSS pixels.
    this.cell = { width: 1, height: 1 };
    this.origin = { left: 0, top: 0 };
    this.spareHeight = 0;
  }

  /**
   * Calls `changed` now, and whenever the cells or their number may have.
   * @param {() => void} changed
   */
  watch(changed) {
    const refit = () => {
      this.fit();
      changed();
    };
    new ResizeObserver(refit).observe(this.stage);

    // A move to another monitor changes the density, and no size.
    const watchDensity = () => {
      const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      density.addEventListener("change", watchDensity, { once: true });
      refit();
    };
    watchDensity();

    // Safari lays its keyboard over the page, where others shrink the page.
    const viewport = window.visualViewport;
    if (!viewport) return;
    viewport.addEventListener("resize", () => {
      const height = Math.round(viewport.height * viewport.scale);
      const isCovered = height < window.innerHeight - 1;
      element("game").style.setProperty("--visible-height", isCovered ? `${height}px` : "100%");
      if (isCovered) window.scrollTo(0, 0);
    });
  }

  /**
   * The nearest cell to a point in the window.
   * @param {{clientX: number, clientY: number}} point
   */
  cellAt({ clientX, clientY }) {
    const { left, top } = this.stage.getBoundingClientRect();
    const x = Math.floor((clientX - left - this.origin.left) / this.cell.width);
    const y = (clientY - top - this.origin.top) / this.cell.height;
    return {
      x: Math.max(0, Math.min(x, this.columns - 1)),
      y: Math.max(0, Math.min(Math.floor(y), this.rows - 1)),
      isLow: y % 1 >= 0.5,
    };
  }

  /**
   * Where the rows do not all fit, slides them so that this one is in sight.
   * @param {number} y
   */
  reveal(y) {
    if (this.spareHeight >= 0) return;
    const hiddenBelow = Math.max(0, this.rows - 1 - y - ROWS_BELOW_CARET) * this.cell.height;
    this.origin.top = Math.min(0, this.spareHeight + hiddenBelow);
    this.setLengths({ top: this.origin.top });
  }

  /** @private */
  fit() {
    const density = devicePixelRatio;
    const box = this.stage.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((length) => Math.floor(length * density));
    if (!width || !height) return;
    const { fontFamily, fontSize } = getComputedStyle(this.stage);
    this.ruler.font = `${MEASURED_SIZE}px ${fontFamily}`;
    const advance = this.ruler.measureText("0").width / MEASURED_SIZE;

    // A narrow font is set no larger than a usual one, whose characters are 0.6 of its size wide.
    const widthPerSize = Math.max(advance, 0.6);
    const wanted = Math.round(parseFloat(fontSize) * widthPerSize * density);
    const isTyping = element("game").classList.contains("typing");
    const byHeight = Math.max(
      height / this.smallest.rows / ASPECT,
      isTyping ? TYPING_CELL_WIDTH_MIN * density : 1
    );
    const cellWidth = Math.max(
      1,
      Math.floor(Math.min(wanted, width / this.smallest.columns, byHeight))
    );
    this.columns = Math.floor(width / cellWidth);
    this.rows = Math.max(this.smallest.rows, Math.floor(height / (cellWidth * ASPECT)));
    const cellHeight = Math.max(cellWidth * ASPECT, Math.floor(height / this.rows));

    this.spareHeight = (height - this.rows * cellHeight) / density;
    this.cell = { width: cellWidth / density, height: cellHeight / density };
    this.origin = {
      left: ((width - this.columns * cellWidth) >> 1) / density,
      top: ((height - this.rows * cellHeight) >> 1) / density,
    };
    this.metrics = {
      width: cellWidth,
      height: cellHeight,
      fontSize: cellWidth / widthPerSize,
      fontFamily,
    };
    this.setLengths({
      "cell-width": this.cell.width,
      "cell-height": this.cell.height,
      width: this.columns * this.cell.width,
      height: this.rows * this.cell.height,
      ...this.origin,
      spacing: this.cell.width * (1 - advance / widthPerSize),
      "font-size": this.metrics.fontSize / density,
    });
  }

  /**
   * @private
   * @param {Record<string, number>} lengths
   */
  setLengths(lengths) {
    for (const [name, length] of Object.entries(lengths))
      this.stage.style.setProperty(`--${name}`, `${length}px`);
  }
}
