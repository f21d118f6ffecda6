/**
 * Receipts, checkpoints, the journal, an earlier export and the closing line all say one kind of thing: this commit has
 * this hash. A commit's hash covers the one before, so each pins its whole stream so far.
 */
import type { Receipt } from '../core/commit.ts';
import { listIn } from '../list-in.ts';
import { type Fault, mismatch } from './faults.ts';

/** What can give a pin, and what it means if the stream ends before it. */
const MISSING = {
  receipt: "The receipt's commit is missing",
  journal: 'The history was shortened, by its journal',
  'closing line': 'The history was shortened, by its closing line',
  'earlier export': 'The history was shortened, unless the two exports were swapped',
};

export interface Pin extends Receipt {
  by: keyof typeof MISSING;
  /** What the house signed to say so, if a known key proved that. */
  signed?: 'a receipt' | 'a checkpoint' | null;
  /** The hash of the commit at this version, once one has passed. */
  found?: string | undefined;
}

export const isMet = ({ hash, found }: Pin) => hash === found;

export class ExpectedHashes {
  /** By stream, then version. */
  private readonly pins = new Map<string, Map<number, Pin[]>>();

  expect(pin: Pin): Pin {
    const ofStream = this.pins.get(pin.stream) ?? new Map<number, Pin[]>();
    this.pins.set(pin.stream, ofStream);
    listIn(ofStream, pin.version).push(pin);
    return pin;
  }

  /** Takes each commit that passed. */
  see({ stream, version, hash }: Receipt): void {
    for (const pin of this.pins.get(stream)?.get(version) ?? []) pin.found = hash;
  }

  /** Each stream's first pin that is not met. */
  unmet(): Pin[] {
    return [...this.pins.keys()].flatMap((stream) => this.inOrder(stream).find((pin) => !isMet(pin)) ?? []);
  }

  faults(lengthOf: (stream: string) => number): Fault[] {
    return this.unmet().map(({ stream, version, hash, by, found }) => {
      if (found) return { stream, version, message: mismatch(`hash (the ${by} has another commit here)`, hash, found) };
      const length = lengthOf(stream);
      const message = `${MISSING[by]}: expected ${version} commits or more, found ${length === 0 ? 'no such stream' : `only ${length}`}.`;
      return { stream, version: by === 'receipt' ? version : length + 1, message };
    });
  }

  /** Signed pins that cannot both be true. One that is met shows all the commits that it builds on. */
  contradictions(): string[] {
    return [...this.pins.keys()].flatMap((stream) => {
      const pins = this.inOrder(stream).filter(({ signed }) => signed);
      const at = pins.findIndex(
        ({ version, hash }, at) => version === pins[at + 1]?.version && hash !== pins[at + 1]?.hash,
      );
      const [one, other] = [pins[at], pins[at + 1]];
      if (one && other)
        return `The house signed ${one.signed} and ${other.signed} for two different commits as version ${one.version} of ${stream}.`;
      const [wrong, right] = [pins.find((pin) => pin.found && !isMet(pin)), pins.findLast(isMet)];
      if (!wrong || !right || right.version < wrong.version) return [];
      return `The house signed ${wrong.signed} for version ${wrong.version} of ${stream}, and ${right.signed} for version ${right.version}, which builds on another commit there.`;
    });
  }

  private inOrder(stream: string): Pin[] {
    return [...(this.pins.get(stream)?.values() ?? [])].flat().sort((a, b) => a.version - b.version);
  }
}
