// What the core would take from cJSON, utf8proc, OpenSSL and zlib, and a browser already has.

const CATEGORIES =
  "Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Zs Zl Zp Cc Cf Co"
    .split(" ")
    .map((name) => ({ name, pattern: new RegExp(`\\p{gc=${name}}`, "u") }));

const IGNORABLE = /\p{Default_Ignorable_Code_Point}/gu;

// Scripts cannot ask for East_Asian_Width, so this goes by script and block.
const WIDE_SCRIPT =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Bopomofo}\p{sc=Yi}]/u;
const WIDE_SYMBOL = /[\p{Emoji_Presentation}\u3000-\u33ff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6]/u;
const HALF_WIDTH = /[\uff61-\uffdc\p{Regional_Indicator}]/u;

/**
 * The answers are kept, since the core asks about each cell of each frame.
 * @template T
 * @param {(character: string) => T} ask
 * @returns {(code: number) => T}
 */
export function byCodePoint(ask) {
  /** @type {Map<number, T>} */
  const answers = new Map();
  return (code) => {
    let answer = answers.get(code);
    if (answer === undefined) answers.set(code, (answer = ask(String.fromCodePoint(code))));
    return answer;
  };
}

/** @param {string} text */
const firstCode = (text) => text.codePointAt(0) || 0;

/** The two letters of the general category, in one number. */
export const category = byCodePoint((character) => {
  const { name } = CATEGORIES.find(({ pattern }) => pattern.test(character)) || { name: "Cn" };
  return (name.charCodeAt(0) << 8) | name.charCodeAt(1);
});

export const isIgnorable = byCodePoint((character) => character.search(IGNORABLE) === 0);

export const isWide = byCodePoint(
  (character) =>
    (WIDE_SCRIPT.test(character) || WIDE_SYMBOL.test(character)) && !HALF_WIDTH.test(character)
);

export const toUpper = byCodePoint((character) => {
  const upper = character.toUpperCase();
  return firstCode([...upper].length === 1 ? upper : character);
});

export const withoutAccents = byCodePoint((character) => firstCode(character.normalize("NFD")));

/**
 * NFKC_Casefold. A character at a time, so that a final sigma folds like any other. The dotless i
 * is the one letter that the way through its capital would turn into another.
 * @param {string} text
 */
export function fold(text) {
  return [...text.normalize("NFKC").replace(IGNORABLE, "")]
    .map((letter) => (letter === "ı" ? letter : letter.toLowerCase().toUpperCase().toLowerCase()))
    .join("")
    .normalize("NFKC");
}

/** @param {string} text */
const fitsCString = (text) => !text.includes("\0") && !/\p{gc=Cs}/u.test(text);

/**
 * @param {unknown} value
 * @param {number} depthLeft
 * @returns {boolean}
 */
function isStrict(value, depthLeft) {
  if (typeof value === "string") return fitsCString(value);
  if (typeof value !== "object" || !value) return true;
  return (
    depthLeft > 0 &&
    Object.entries(value).every(
      ([key, child]) => fitsCString(key) && isStrict(child, depthLeft - 1)
    )
  );
}

/**
 * Undefined for what common/text/json.h refuses.
 * @param {string} text
 * @param {number} depthMax
 * @returns {unknown}
 */
export function parseJson(text, depthMax) {
  try {
    const value = JSON.parse(text);
    return isStrict(value, depthMax) ? value : undefined;
  } catch (error) {
    return undefined;
  }
}

/**
 * Empty unless the text is base 64.
 * @param {string} text
 */
export function decodeBase64(text) {
  try {
    return Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
  } catch (error) {
    return new Uint8Array();
  }
}

/** @type {(new (format: string) => TransformStream<Uint8Array, Uint8Array>) | undefined} */
const Decompression = Reflect.get(window, "DecompressionStream");

export const canInflate = Boolean(Decompression);

/**
 * Null if the zlib stream is damaged, or holds too much.
 * @param {Uint8Array} deflated
 * @param {number} sizeMax
 */
export async function inflate(deflated, sizeMax) {
  const source = new Response(deflated).body;
  if (!source || !Decompression) return null;
  const reader = source.pipeThrough(new Decompression("deflate")).getReader();
  const pieces = [];
  try {
    for (let size = 0; size <= sizeMax; ) {
      const { value } = await reader.read();
      if (!value) return new Uint8Array(await new Blob(pieces).arrayBuffer());
      pieces.push(value);
      size += value.length;
    }
    await reader.cancel();
  } catch (error) {
    // Damage is reported below, as is an excess.
  }
  return null;
}
