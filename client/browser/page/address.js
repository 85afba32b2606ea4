// What the address bar asks for: /#CODE, /?watch=NAME, /?replay=SCORE or /?name.

/**
 * A code's length, by its first character: a whole invite's, or only its secret. The server checks
 * the rest.
 * @type {Record<string, number>}
 */
const CODE_LENGTHS = { 1: 81, s: 30 };
const COPY_AGAIN = "Copy the whole link again, or ask the host for it.";

export function readAddress() {
  const query = new URLSearchParams(location.search);
  // A chat program may leave the sentence's punctuation on the end of a link.
  const [code] = /^[0-9a-z]*/.exec(location.hash.slice(1).toLowerCase()) || [""];
  return {
    code,
    problem: location.href.includes("#") ? checkLength(code) : null,
    replay: query.get("replay"),
    watch: query.get("watch"),
    askName: query.has("name"),
  };
}

/** @param {string} code */
function checkLength(code) {
  if (!code) return `This link is cut short: it has no code after the #. ${COPY_AGAIN}`;
  const length = CODE_LENGTHS[code[0]];
  if (!length) return `This link's code is mistyped. ${COPY_AGAIN}`;
  const count = `${code.length} of ${length} characters`;
  if (code.length < length) return `This link is cut short: its code has ${count}. ${COPY_AGAIN}`;
  return code.length > length ? `This link's code has extra characters. ${COPY_AGAIN}` : null;
}

/** Once it is saved, so that it is in no screenshot, bookmark or shared tab. */
export function dropCode() {
  history.replaceState(null, "", location.pathname + location.search);
}

/** Once it has been acted on, so that a reload goes back to where the player is by then. */
export function dropQuery() {
  history.replaceState(null, "", location.pathname);
}
