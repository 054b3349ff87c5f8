/** @file Dynamic resolution: trades resolution and quality for frame rate. */

/** From the best down: the resolution scale along each side, and the maximum `quality`. */
const LEVELS = [
  { scale: 1, quality: 2 },
  { scale: 0.8, quality: 1 },
  { scale: 0.65, quality: 1 },
  { scale: 0.65, quality: 0 },
  { scale: 0.5, quality: 0 },
  { scale: 0.35, quality: 0 },
];

/** Frame times, in milliseconds. SLOW is above the 33 to which a phone is capped when saving power. */
const SLOW = 36;
const VERY_SLOW = 90;
const QUICK = 18;

export class Governor {
  #level = 0;
  /** @type {number[]} */
  #times = [];
  #quickRounds = 0;
  #roundsToUpgrade = 4;
  #hasUpgraded = false;

  static best = LEVELS[0];

  get setting() {
    return LEVELS[this.#level];
  }

  /** @param {number} milliseconds that a frame took, less its steps, which fewer pixels would not help */
  note(milliseconds) {
    const times = this.#times;
    times.push(milliseconds);
    // The median ignores spikes from shader compilation.
    if (times.length < 5 || times.reduce((sum, time) => sum + time) < 500) return;
    const median = times.sort((a, b) => a - b)[times.length >> 1];
    this.#times = [];
    this.#quickRounds = median < QUICK ? this.#quickRounds + 1 : 0;
    if (median > SLOW) {
      // Back off exponentially after an upgrade that did not hold, or the level would oscillate.
      if (this.#hasUpgraded) this.#roundsToUpgrade *= 4;
      this.#hasUpgraded = false;
      this.#level = Math.min(this.#level + (median > VERY_SLOW ? 3 : 1), LEVELS.length - 1);
    } else if (this.#quickRounds >= this.#roundsToUpgrade && this.#level > 0) {
      this.#level--;
      this.#quickRounds = 0;
      this.#hasUpgraded = true;
    }
  }
}
