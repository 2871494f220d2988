/**
 * Unpacks the embedded module: a raw LZMA stream with lc=4, lp=0 and pb=0, as bundle.js has xz write it. That is a
 * fifth smaller than gzip makes the module, and no engine can unpack anything synchronously by itself.
 */

/** Where each group of adaptive chances begins. The first six have one for each of the 12 states. */
const IS_MATCH = 0;
const IS_REPEAT = 12;
const IS_OLDER = 24; // three groups: than the latest distance, than the second, and than the third
const IS_LONG = 60;
const SLOTS = 72;
const MIDDLE_BITS = SLOTS + 4 * 64;
const LOW_BITS = MIDDLE_BITS + 128;
const MATCH_LENGTH = LOW_BITS + 16;
const REPEAT_LENGTH = MATCH_LENGTH + 274;
const LITERALS = REPEAT_LENGTH + 274;

/** The decoder's state lies behind the chances, where the engine never boxes it. */
const RANGE = LITERALS + (0x300 << 4);
const CODE = RANGE + 1;

/** A bit whose chance is a half, and does not adapt. */
const EVEN = -1;
const NO_BYTE = 256;

class RangeDecoder {
  private readonly words = new Int32Array(CODE + 1).fill(1024);
  private next = 1;

  constructor(private readonly bytes: string) {
    this.words[RANGE] = -1;
    while (this.next < 5) this.words[CODE] = this.words[CODE] << 8 | bytes.charCodeAt(this.next++);
  }

  bit(at: number): number {
    const { words } = this;
    const range = words[RANGE];
    const chance = at === EVEN ? 0 : words[at];
    const bound = at === EVEN ? range >>> 1 : Math.imul(range >>> 11, chance);
    const ones = -Number(words[CODE] >>> 0 >= bound >>> 0) | 0; // a mask, since a branch would be a coin toss
    words[CODE] -= bound & ones;
    words[RANGE] = at === EVEN ? bound : bound + ((range - bound - bound) & ones);
    if (at !== EVEN) words[at] = chance + (((2048 - chance) >> 5) & ~ones) - ((chance >> 5) & ones);
    if (words[RANGE] >>> 24 === 0) {
      words[RANGE] <<= 8;
      words[CODE] = words[CODE] << 8 | this.bytes.charCodeAt(this.next++);
    }
    return ones & 1;
  }

  /** A number whose bits each have a chance of their own, given those before. */
  tree(at: number, bits: number, isLowFirst = false): number {
    let node = 1;
    let reversed = 0;
    for (let i = 0; i < bits; i++) {
      node = 2 * node + this.bit(at + node);
      reversed |= (node & 1) << i;
    }
    return isLowFirst ? reversed : node - (1 << bits);
  }

  /** After a match, the byte that would have continued it predicts the bits until one differs. */
  literal(before: number, predicted: number): number {
    const at = LITERALS + 0x300 * (before >> 4);
    let node = 1;
    for (let shift = 7; shift >= 0; shift--) {
      const agrees = (predicted ^ 256) >> (shift + 1) === node;
      node = 2 * node + this.bit(at + node + (agrees ? (1 + (predicted >> shift & 1)) << 8 : 0));
    }
    return node;
  }

  length(at: number): number {
    if (!this.bit(at)) return 2 + this.tree(at + 2, 3);
    return this.bit(at + 1) ? 18 + this.tree(at + 18, 8) : 10 + this.tree(at + 10, 3);
  }

  distance(length: number): number {
    const slot = this.tree(SLOTS + 64 * Math.min(length - 2, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    let distance = (2 | slot & 1) << bits;
    if (slot < 14) return distance + this.tree(MIDDLE_BITS + distance - slot, bits, true);
    for (let i = bits - 1; i >= 4; i--) distance += this.bit(EVEN) << i;
    return distance + this.tree(LOW_BITS, 4, true);
  }
}

/** Each character of `packed` is a byte. */
export function unpack(packed: string, size: number) {
  const input = new RangeDecoder(packed);
  const bytes = new Uint8Array(size);
  const recent = [0, 0, 0, 0]; // the latest distances, less 1
  for (let at = 0, state = 0; at < size;) {
    const followsMatch = state >= 7;
    if (!input.bit(IS_MATCH + state)) {
      bytes[at] = input.literal(at > 0 ? bytes[at - 1] : 0, followsMatch ? bytes[at - recent[0] - 1] : NO_BYTE);
      at++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let age = 3;
    let length: number;
    if (input.bit(IS_REPEAT + state)) {
      for (age = 0; age < 3 && input.bit(IS_OLDER + 12 * age + state);) age++;
      length = age > 0 || input.bit(IS_LONG + state) ? input.length(REPEAT_LENGTH) : 1;
      state = followsMatch ? 11 : length > 1 ? 8 : 9;
    } else {
      length = input.length(MATCH_LENGTH);
      recent[age] = input.distance(length);
      state = followsMatch ? 10 : 7;
    }
    const distance = recent[age];
    for (; age > 0; age--) recent[age] = recent[age - 1];
    recent[0] = distance;
    for (; length > 0; length--, at++) bytes[at] = bytes[at - distance - 1];
  }
  return bytes;
}
