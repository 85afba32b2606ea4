// The pad and the buttons of a touch screen. The core says which there are, and each is a key.
import { element } from "./element.js";

const REPEAT_AFTER_MS = 350;
const REPEAT_EVERY_MS = 140;

/**
 * @typedef {object} Listener
 * @property {(key: string | number) => void} press
 * @property {(touch: boolean) => void} setTouch Whether the controls are on show.
 */

export class TouchControls {
  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    this.pad = /** @type {HTMLFieldSetElement} */ (element("pad"));
    this.buttons = element("buttons");
    /** @type {import("./core.js").Controls["buttons"]} */
    this.shown = [];
    this.repeat = 0;

    // They come with the first touch, and on a laptop go again with the first key.
    const isPhone = matchMedia("(pointer: coarse)").matches;
    this.setTouch(isPhone);
    window.addEventListener("touchend", () => this.setTouch(true));
    window.addEventListener("keydown", ({ code, target }) => {
      if (!isPhone && code && target === document.body) this.setTouch(false);
    });

    for (const group of [this.pad, this.buttons]) {
      // A button leaves the focus where it is, so that the phone's keyboard stays.
      group.addEventListener("mousedown", (event) => event.preventDefault());
      group.addEventListener("contextmenu", (event) => event.preventDefault());
    }
    for (const button of this.pad.querySelectorAll("button")) {
      const key = String(button.dataset.key);
      button.addEventListener("pointerdown", () => this.step(key, REPEAT_AFTER_MS));
      // A screen reader's click comes with no pointer.
      button.addEventListener("click", ({ detail }) => detail === 0 && listener.press(key));
    }
    for (const type of ["pointerup", "pointercancel", "blur"])
      window.addEventListener(type, () => clearTimeout(this.repeat));
  }

  /** @param {import("./core.js").Controls} controls */
  show({ typing, pad, buttons }) {
    element("game").classList.toggle("typing", typing);
    if (this.pad.disabled === pad) this.pad.disabled = !pad;
    if (!pad) clearTimeout(this.repeat);

    this.shown = buttons;
    const slots = this.buttons.children;
    while (slots.length > buttons.length) slots[slots.length - 1].remove();
    buttons.forEach(({ label }, index) => {
      if (!slots[index]) {
        const button = this.buttons.appendChild(document.createElement("button"));
        button.addEventListener("click", () => this.listener.press(this.shown[index].code));
      }
      if (slots[index].textContent !== label) slots[index].textContent = label;
      slots[index].classList.toggle("long", /\S{8}/.test(label));
    });
  }

  /**
   * @private
   * @param {boolean} touch
   */
  setTouch(touch) {
    const { classList } = document.documentElement;
    if (touch !== classList.contains("touch")) this.listener.setTouch(classList.toggle("touch"));
  }

  /**
   * A step, and more for as long as the finger stays, as a held key gives.
   * @private
   * @param {string} key
   * @param {number} nextInMs
   */
  step(key, nextInMs) {
    clearTimeout(this.repeat);
    if (this.pad.disabled) return;
    this.repeat = window.setTimeout(() => this.step(key, REPEAT_EVERY_MS), nextInMs);
    this.listener.press(key);
  }
}
