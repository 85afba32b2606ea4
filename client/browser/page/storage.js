// What the browser keeps for this server, in the origin's local storage. Each change reads the
// record afresh, since another tab may have written it. Its format: docs/developers/clients.md.

const ITEM = "mischief";
const ACTS_ITEM = "mischief.acts";
const CODE_ITEM = "mischief.code";
const VERSION = 1;
const KEY_BYTES = 32;

/** The fingerprint of the server that this page came from. No other's accounts are used. */
let server = "";

/**
 * @typedef {object} Account
 * @property {string} server
 * @property {string} holder The folded name.
 * @property {string} key
 * @property {string} [pass]
 *
 * @typedef {object} Saved
 * @property {number} version
 * @property {string} invite
 * @property {string} name
 * @property {string} settings
 * @property {Account[]} accounts
 */

/** @returns {Saved} */
export function blank() {
  return { version: VERSION, invite: "", name: "", settings: "", accounts: [] };
}

/**
 * @param {string} json
 * @returns {Saved | null}
 */
function parse(json) {
  try {
    const found = JSON.parse(json);
    if (found.version > VERSION) return found;
    /** @type {Saved} */
    const saved = { ...blank(), ...found };
    const texts = saved.accounts.flatMap(({ holder, key, pass = "" }) => [holder, key, pass]);
    texts.push(saved.invite, saved.name, saved.settings);
    return found.version === VERSION && texts.every((text) => typeof text === "string")
      ? saved
      : null;
  } catch (error) {
    return null;
  }
}

/**
 * Throws where the browser has no storage.
 * @returns {Saved}
 */
function read() {
  const json = localStorage.getItem(ITEM);
  const saved = json === null ? blank() : parse(json);
  // A damaged record may still hold a key that its owner could pick out.
  if (!saved) localStorage.setItem(`${ITEM}.damaged`, String(json));
  return saved || blank();
}

/**
 * Returns the record as it was saved, or else a sentence that says why it was not.
 * @param {(saved: Saved) => void} change
 * @returns {Saved | string}
 */
export function update(change) {
  try {
    const saved = read();
    if (saved.version > VERSION) {
      return (
        "What this browser has saved comes from a newer Mischief than this server's. Ask the " +
        "host to upgrade, or use another browser."
      );
    }
    change(saved);
    localStorage.setItem(ITEM, JSON.stringify(saved));
    return saved;
  } catch (error) {
    return (
      "This browser does not let the game save your key, so your name would be lost. Allow " +
      "cookies and site data for this site, or use another browser."
    );
  }
}

/**
 * @param {Saved} saved
 * @param {string} holder
 */
function find(saved, holder) {
  return saved.accounts.find((account) => account.server === server && account.holder === holder);
}

/**
 * A host replaces the server's key when it has leaked. Whoever had it may have been handed this
 * browser's keys, so those must not come back into use.
 * @param {string} fingerprint
 */
export function useServer(fingerprint) {
  server = fingerprint;
}

/**
 * The account, which is made with a new key if there is none. Null if it cannot be saved.
 * @param {string} holder
 */
export function account(holder) {
  const saved = update((saved) => {
    if (find(saved, holder)) return;
    const bytes = [...crypto.getRandomValues(new Uint8Array(KEY_BYTES))];
    const key = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
    saved.accounts.push({ server, holder, key });
  });
  return (typeof saved !== "string" && find(saved, holder)) || null;
}

/**
 * Lets the board show this browser who is playing, with no code in its address. It lasts until the
 * browser closes.
 * @param {string} invite
 */
export function showInviteToBoard(invite) {
  const secure = location.protocol === "https:" ? "; Secure" : "";
  document.cookie = `mischief_invite=${invite}; Path=/scores; SameSite=Strict${secure}`;
}

/**
 * @param {string} holder
 * @param {string} pass
 */
export function savePass(holder, pass) {
  update((saved) => Object.assign(find(saved, holder) || {}, { pass }));
}

/**
 * For a player whom the host has renamed. Returns whether the new name has the old one's key.
 * @param {string} oldHolder
 * @param {string} newHolder
 */
export function copyAccount(oldHolder, newHolder) {
  const old = account(oldHolder);
  if (!old) return false;
  const saved = update((saved) => {
    const displaced = find(saved, newHolder);
    const others = saved.accounts.filter((account) => account !== displaced);
    saved.accounts = [...others, { ...old, holder: newHolder }];
  });
  return typeof saved !== "string";
}

/**
 * Leaves text for the next page in this tab, and returns what was left before.
 * @param {string} item
 * @param {string | null} text "" leaves nothing, and null changes nothing.
 */
function swapInTab(item, text) {
  try {
    const before = sessionStorage.getItem(item) || "";
    if (text) sessionStorage.setItem(item, text);
    else if (text === "") sessionStorage.removeItem(item);
    return before;
  } catch (error) {
    return "";
  }
}

/** @param {string} acts The core's unanswered actions, or "". */
export function swapActs(acts) {
  return swapInTab(ACTS_ITEM, acts);
}

/** @param {string} code That of the link which this tab opened, or "" once it has logged in. */
export function holdCode(code) {
  swapInTab(CODE_ITEM, code);
}

export function heldCode() {
  return swapInTab(CODE_ITEM, null);
}
