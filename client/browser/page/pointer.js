// The mouse and fingers on the screen. A tap is a click, a hold is a right click, and a drag is
// the wheel.
import { element } from "./element.js";

const HOLD_MS = 400;
/** How far a finger may slip, in CSS pixels, and still be tapping. */
const SLIP = 12;
/** How far a wheel goes for one notch, in rows. */
const NOTCH_ROWS = 2;

/**
 * @typedef {object} Finger
 * @property {PointerEvent} start
 * @property {{x: number, y: number}} dragged In cells.
 * @property {number} timer Until it is a hold.
 * @property {boolean} isTap So far.
 *
 * @typedef {object} Listener
 * @property {(name: string, cell: import("./core.js").Cell) => void} point
 * @property {() => void} tapped After the tap's `point`.
 */

/**
 * @param {import("./grid.js").Grid} grid
 * @param {Listener} listener
 */
export function watchPointer(grid, listener) {
  const stage = element("stage");
  /** @param {string} name @param {MouseEvent} event */
  const point = (name, event) => listener.point(name, grid.cellAt(event));

  /** @type {Finger | null} */
  let finger = null;
  let hovered = "";
  let scrolled = 0;

  /**
   * Sends a notch for each cell that the finger has crossed since the last.
   * @param {Finger} finger
   * @param {PointerEvent} event
   */
  const drag = ({ start, dragged }, event) => {
    const x = Math.trunc((event.clientX - start.clientX) / grid.cell.width);
    const y = Math.trunc((event.clientY - start.clientY) / grid.cell.height);
    for (; dragged.x < x; dragged.x++) point("WheelLeft", start);
    for (; dragged.x > x; dragged.x--) point("WheelRight", start);
    for (; dragged.y < y; dragged.y++) point("WheelUp", start);
    for (; dragged.y > y; dragged.y--) point("WheelDown", start);
  };

  const endTap = () => {
    if (!finger) return;
    clearTimeout(finger.timer);
    finger.isTap = false;
  };

  stage.addEventListener("pointerdown", (event) => {
    endTap(); // A second finger is a pinch.
    if (!event.isPrimary) return;
    finger = null;
    if (event.pointerType === "mouse") return;
    const hold = () => {
      endTap();
      point("RightClick", event);
    };
    finger = {
      start: event,
      dragged: { x: 0, y: 0 },
      timer: window.setTimeout(hold, HOLD_MS),
      isTap: true,
    };
  });

  stage.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") {
      const cell = JSON.stringify(grid.cellAt(event));
      if (cell !== hovered && !event.buttons) point("Hover", event);
      hovered = cell;
    } else if (finger && event.isPrimary) {
      const { start } = finger;
      if (Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > SLIP) endTap();
      if (!finger.isTap) drag(finger, event);
    }
  });

  stage.addEventListener("pointerup", (event) => {
    if (!finger || !event.isPrimary) return;
    const { start, isTap } = finger;
    endTap();
    if (!isTap) return;
    point("Click", start);
    listener.tapped();
  });
  stage.addEventListener("pointercancel", endTap);

  // The mouse events that a browser makes of a tap would take the focus, and the keyboard with it.
  stage.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());

  // Dragging selects text, as on any page, and Shift with the right button is the browser's menu.
  const isSelecting = () => String(getSelection()).length > 0;
  stage.addEventListener("mousedown", (event) => event.detail > 1 && event.preventDefault());
  stage.addEventListener("click", (event) => {
    if (finger || isSelecting()) return;
    point("Click", event);
    listener.tapped();
  });
  stage.addEventListener("contextmenu", (event) => {
    if (event.shiftKey || isSelecting()) return;
    event.preventDefault();
    if (!finger) point("RightClick", event);
  });

  stage.addEventListener(
    "wheel",
    (event) => {
      if (event.ctrlKey) return; // It zooms.
      const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : grid.cell.height;
      scrolled = (event.deltaY * scrolled < 0 ? 0 : scrolled) + event.deltaY * unit;
      if (Math.abs(scrolled) < NOTCH_ROWS * grid.cell.height) return;
      point(scrolled < 0 ? "WheelUp" : "WheelDown", event);
      scrolled = 0;
    },
    { passive: true }
  );
}
