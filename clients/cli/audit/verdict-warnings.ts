import type { DatedAhead } from '../../../domain/audit/dated-ahead.ts';
import type { ClockCorrection } from '../../../domain/audit/first-pass.ts';
import type { Verdict } from '../../../domain/audit/verify.ts';
import { counted } from '../../../domain/counted.ts';
import { playerIdOf } from '../../../domain/streams.ts';
import { faultPlace } from '../../sentences.ts';

const MAX_NAMED = 10;

/** Commits that are dated in the future, clocks that a manager set back, and what could not be checked. */
export function verdictWarnings(verdict: Verdict): string[] {
  const ahead = firstFew(verdict.datedAhead.map(aheadWarning));
  return [...ahead, ...firstFew(verdict.clockCorrections.map(correctionWarning)), ...uncheckedLines(verdict)];
}

function aheadWarning({ stream, version, at, commits, corrected }: DatedAhead): string {
  const id = corrected ? null : playerIdOf(stream);
  const advice = id ? ` If this machine's clock is right, run "reel-ledger players correct-clock ${id}".` : '';
  return `Warning: ${stream} has ${counted(commits, 'commit')} dated in the future, from version ${version} at ${at}.${advice}`;
}

function correctionWarning({ stream, version, actor, from, to }: ClockCorrection): string {
  return `Warning: ${actor} set the clock of ${stream} back from ${from} to ${to}, at version ${version}. Reports date no earlier commit of it later than that.`;
}

function firstFew(warnings: string[]): string[] {
  const more = warnings.length - MAX_NAMED;
  if (more <= 0) return warnings;
  return [...warnings.slice(0, MAX_NAMED), `There are ${more} more like that; "verify --json" lists them all.`];
}

function uncheckedLines({ unchecked, waiting }: Verdict): string[] {
  const games = Object.entries(unchecked).map(
    ([game, plays]) =>
      `Not checked: the outcomes of ${counted(plays, 'play')} of ${game}. That takes --house, with the module that defines it.`,
  );
  const [first] = waiting;
  if (!first) return games;
  return [
    ...games,
    `Not checked: the play in ${counted(waiting.length, 'stream')}, from a commit that names one which the archive does not have yet. The first is ${faultPlace(first.stream, first.version)}: ${first.message}`,
    'Add to the archive, and verify again. If that is not enough, a manager must reconcile the house. In two days it counts as a fault.',
  ];
}
