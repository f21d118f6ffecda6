/** The pieces that commands declare their options with. */
import { InvalidArgumentError } from 'commander';

/** The ways to name a player that `findPlayer` takes. */
export const PLAYER_FORMS = 'an id, or for staff a name, a display name or a reference';

/** A parser for text that passes `test`. `rule` ends the sentence "It must be". */
export function textThat(test: (typed: string) => unknown, rule: string): (typed: string) => string {
  return (typed) => {
    if (test(typed)) return typed;
    throw new InvalidArgumentError(`It must be ${rule}.`);
  };
}

export function wholeNumberFrom(min: number, max = Number.MAX_SAFE_INTEGER): (typed: string) => number {
  const range = max === Number.MAX_SAFE_INTEGER ? `${min} or more` : `from ${min} to ${max}`;
  return (typed) => {
    if (/^\d+$/.test(typed) && Number(typed) >= min && Number(typed) <= max) return Number(typed);
    throw new InvalidArgumentError(`It must be a whole number, ${range}, in digits alone.`);
  };
}

/** An unset shell variable arrives as an empty value, which must not mean the current folder or every player. */
export function notBlank(typed: string): string {
  if (typed.trim() === '') throw new InvalidArgumentError('It must not be blank.');
  return typed;
}

/** For an option that may be given several times. */
export function repeatable(typed: string, earlier: string[] = []): string[] {
  return [...earlier, notBlank(typed)];
}
