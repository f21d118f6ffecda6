/** The pieces that commands declare their usage with. */
import { InvalidArgumentError } from 'commander';

/** The ways to name a player that `findPlayer` takes. */
export const PLAYER_FORMS = 'an id, or for staff a name, a display name or a reference';

/** What follows the list of commands in `reel-ledger --help`. */
export const GENERAL_HELP = `
Start with "reel-ledger serve". Each command's own --help has its options and
examples. Results go to stdout, and progress and errors to stderr.

Environment:
  REEL_LEDGER_URL      the house's address, in place of --url
  REEL_LEDGER_TOKEN    an access token, in place of --token
  XDG_CONFIG_HOME      sign-ins and receipts are kept in reel-ledger under it
                       (default: ~/.config, or %APPDATA% on Windows)
  NODE_EXTRA_CA_CERTS  a certificate to trust, for a house with its own
  NO_COLOR             turns colour off on a terminal

Exit codes:
  0    done
  1    the house refused or did not answer, or a check found a fault
  2    wrong usage, or a file that cannot be read or written
  70   a bug in Reel Ledger, shown with its stack trace
  130  interrupted before it had finished`;

export function wholeNumberFrom(min: number, max = Number.MAX_SAFE_INTEGER): (typed: string) => number {
  return (typed) => {
    if (/^\d+$/.test(typed) && Number(typed) >= min && Number(typed) <= max) return Number(typed);
    const range = max === Number.MAX_SAFE_INTEGER ? `${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`It must be a whole number, ${range}, in digits alone.`);
  };
}

/** An unset shell variable arrives as an empty value, which must not mean the current folder or every player. */
export function notBlank(typed: string): string {
  if (typed.trim() === '') throw new InvalidArgumentError('It must not be blank.');
  return typed;
}

export function examples(...commandLines: string[]): string {
  return `\nExamples:\n${commandLines.map((line) => `  reel-ledger ${line}`).join('\n')}`;
}

/** For an option that may be given several times. */
export function repeatable(typed: string, earlier: string[] = []): string[] {
  return [...earlier, notBlank(typed)];
}
