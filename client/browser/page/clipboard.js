/**
 * Works only during a click or a key press.
 * @param {string} text
 */
export function copy(text) {
  if (navigator.clipboard) navigator.clipboard.writeText(text).catch(() => copySelected(text));
  else copySelected(text);
}

/**
 * The older way, which is the only one that a page has over plain HTTP.
 * @param {string} text
 */
function copySelected(text) {
  const field = document.body.appendChild(document.createElement("textarea"));
  field.readOnly = true; // So a phone shows no keyboard.
  field.value = text;
  field.select();
  field.setSelectionRange(0, text.length);
  document.execCommand("copy");
  field.remove();
}
