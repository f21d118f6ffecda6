import { createHash } from 'node:crypto';

/** Every choice of a run, from its seed. The generator is sfc32, which is small and quick. */
export function seededRandom(seed) {
  const digest = createHash('sha256').update(String(seed)).digest();
  let [a, b, c, d] = [0, 4, 8, 12].map((offset) => digest.readInt32BE(offset));

  function fraction() {
    const sum = (a + b + d) | 0;
    [a, b, c, d] = [b ^ (b >>> 9), (c + (c << 3)) | 0, (((c << 21) | (c >>> 11)) + sum) | 0, (d + 1) | 0];
    return (sum >>> 0) / 2 ** 32;
  }
  const int = (min, max) => min + Math.floor(fraction() * (max - min + 1));

  return {
    int,
    chance: (probability) => fraction() < probability,
    pick: (choices) => choices[int(0, choices.length - 1)],
    /** As likely between 1 and 10 as between 100 and 1,000, as delays are. */
    spread: (min, max) => min * (max / min) ** fraction(),
    hex: (bytes) => Buffer.from(Array.from({ length: bytes }, () => int(0, 255))).toString('hex'),
    /** One key of `weights`, each as likely as its value says. */
    weighted(weights) {
      const names = Object.keys(weights);
      let left = fraction() * names.reduce((sum, name) => sum + weights[name], 0);
      return names.find((name) => {
        left -= weights[name];
        return left < 0;
      });
    },
  };
}
