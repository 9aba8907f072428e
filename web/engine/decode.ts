// For web/bindings/iconv.cpp.

/** The text of `bytes`, or undefined. With `more`, they may end in the middle of a character. */
function attempt(encoding: string, bytes: Uint8Array, more = false): string | undefined {
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    return decoder.decode(bytes, { stream: true }) + (more ? '' : decoder.decode());
  } catch {
    return undefined;
  }
}

/** A decoder says that it failed but not where, and the message has to name the line. */
function validLength(encoding: string, bytes: Uint8Array): number {
  let [good, bad] = [0, bytes.length];
  while (bad - good > 1) {
    const middle = (good + bad) >>> 1;
    if (attempt(encoding, bytes.subarray(0, middle), true) === undefined) bad = middle;
    else good = middle;
  }
  while (attempt(encoding, bytes.subarray(0, good)) === undefined) good--;
  return good;
}

/** Converts as far as the bytes are valid. Undefined for an encoding that the host does not know. */
export function decode(name: string, bytes: Uint8Array): { utf8: Uint8Array; validBytes: number } | undefined {
  const encoding = /^utf-?16$/i.test(name) ? (bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-16le') : name;
  if (attempt(encoding, new Uint8Array()) === undefined) return undefined;
  const whole = attempt(encoding, bytes);
  const validBytes = whole === undefined ? validLength(encoding, bytes) : bytes.length;
  return { utf8: new TextEncoder().encode(whole ?? attempt(encoding, bytes.subarray(0, validBytes))), validBytes };
}
