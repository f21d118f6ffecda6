/** The pieces that commands declare their usage with. */
import { InvalidArgumentError } from 'commander';

export function wholeNumberFrom(min: number, max = Number.MAX_SAFE_INTEGER): (typed: string) => number {
  return (typed) => {
    if (/^\d+$/.test(typed) && Number(typed) >= min && Number(typed) <= max) return Number(typed);
    const range = max === Number.MAX_SAFE_INTEGER ? `${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`It must be a whole number, ${range}, in digits alone.`);
  };
}

/** An unset shell variable arrives as nothing, and must not come to mean "here" or "everyone". */
export function notBlank(typed: string): string {
  if (typed.trim() === '') throw new InvalidArgumentError('It must not be blank.');
  return typed;
}

export function examples(...commandLines: string[]): string {
  return `\nExamples:\n${commandLines.map((line) => `  reel-ledger ${line}`).join('\n')}`;
}
