// The notice that stands in for the game before it starts and after it ends.
import { element } from "./element.js";

/**
 * Puts the player's settings on the notice, to be edited.
 * @param {string} text
 * @param {(text: string) => void} save
 */
export function offerSettings(text, save) {
  const field = /** @type {HTMLTextAreaElement} */ (element("settings-text"));
  field.value = text;
  field.addEventListener("input", () => save(field.value));
  element("settings").hidden = false;
}

export function hideNotice() {
  element("notice").toggleAttribute("hidden", true);
}

/**
 * @param {string} message The core's begin in lower case, and lack a full stop.
 * @param {object} [offer]
 * @param {string} [offer.again] The label of the way back in.
 * @param {boolean} [offer.reload] That way is this address again, rather than the game's.
 * @param {boolean} [offer.rename]
 */
export function showNotice(message, offer = {}) {
  const { again = "Try again", reload = true, rename = false } = offer;
  const notice = element("notice");
  notice.hidden = false;
  notice.className = "";
  element("game").hidden = true;
  element("message").textContent = message
    .replace(/^./u, (letter) => letter.toUpperCase())
    .replace(/[^.!?]$/u, "$&.");
  element("rename").hidden = !rename;

  const link = element("again");
  link.textContent = again;
  link.onclick = (event) => {
    if (!reload) return;
    event.preventDefault();
    location.reload();
  };
  link.focus();
}
