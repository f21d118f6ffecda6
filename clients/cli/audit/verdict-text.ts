/** A verdict, as `verify` prints it. */
import type { LostCommits } from '../../../domain/audit/earlier-export.ts';
import type { Verdict } from '../../../domain/audit/verify.ts';
import { counted } from '../../../domain/counted.ts';
import { faultPlace, steerableSentence } from '../../sentences.ts';
import { linesOf } from '../feed/event-lines.ts';
import { grouped, historySize } from '../figures.ts';
import { toStdout } from '../terminal.ts';

/** Beyond this many receipts or checkpoints, the rest are only counted. */
const MAX_LISTED = 5;

/** A commit reaches the journal in seconds, so one that is this much older than a checkpoint should be in it. */
const LATE_COMMIT_MS = 60 * 60_000;

const caution = (line: string) => toStdout(line, 'yellow');

const entriesOf = (count: number) => counted(count, 'entry', 'entries');

export function printProof(verdict: Verdict): void {
  const { draws, player, bookings, pendingBookings, journal } = verdict;
  if (verdict.ok) toStdout(`Sound: ${historySize(verdict)}.`, 'green');
  else caution(`No fault in what could be checked of ${historySize(verdict)}.`);
  toStdout([
    `The hash chain is whole, and every balance, ${verdict.ok ? '' : 'checked '}payout and prize follows from the rules.`,
    `${counted(draws.proved, 'draw')} proved from revealed seeds; ${counted(draws.unrevealed, 'draw')} awaiting a reveal.`,
  ]);
  if (draws.unrevealed > 0)
    caution('Those were taken as recorded. To prove them too, export with --reveal, or reveal and then archive.');
  if (verdict.steerableDraws > 0) caution(steerableSentence(verdict.steerableDraws));
  toStdout(
    player
      ? "This is one player's history, so the prize book was not checked."
      : `The prize book matches the players' events: ${counted(bookings, 'booking')}, ${pendingBookings} pending.`,
  );
  if (journal)
    toStdout(
      `The journal matches the commits: ${entriesOf(journal.entries)} for ${counted(journal.commits, 'commit')}.`,
    );
}

/** `against` is the name of the earlier export. */
export function printCoverage({ coverage, commits: total }: Verdict, against: string | undefined): void {
  const { earlierExport, receipts, receiptCommits, receiptsOfOthers, checkpoints, afterCheckpoint } = coverage;
  const share = (commits: number) => `${grouped(commits)} of ${counted(total, 'commit')}`;
  const signer = (keyId: string | null) => (keyId ? `, signed by key ${keyId},` : '');
  const newestFew = (lines: string[], kind: string) => [
    ...(lines.length > MAX_LISTED ? [`  --json lists ${counted(lines.length - MAX_LISTED, `more ${kind}`)}.`] : []),
    ...lines.slice(-MAX_LISTED),
  ];

  if (earlierExport)
    toStdout([`All of ${against} is still there, unchanged.`, `  It covers ${share(earlierExport.commits)}.`]);
  if (receipts.length > 0) {
    const each = receipts.map(
      ({ stream, version, commits, keyId }) =>
        `  Version ${version} of ${stream}${signer(keyId)} covers ${share(commits)}.`,
    );
    toStdout([`${counted(receipts.length, 'receipt')} found in the history.`, ...newestFew(each, 'receipt')]);
    if (receipts.length > 1) toStdout(`  Together they cover ${share(receiptCommits)}.`);
  }
  if (receiptsOfOthers > 0)
    caution(`Not checked: ${counted(receiptsOfOthers, 'receipt')} for streams that this export does not hold.`);
  if (afterCheckpoint) {
    const each = checkpoints.map(
      ({ entries, commits, at, keyId }) =>
        `  The one of ${entriesOf(entries)}${at ? ` up to ${at}` : ''}${signer(keyId)} covers ${share(commits)}.`,
    );
    toStdout([
      `The journal gives the root of ${counted(checkpoints.length, 'checkpoint')}.`,
      ...newestFew(each, 'checkpoint'),
    ]);
    const { commits, oldestAt } = afterCheckpoint;
    toStdout(`${counted(commits, 'commit follows', 'commits follow')} the newest checkpoint.`);
    if (Date.parse(checkpoints.at(-1)?.at ?? '') - Date.parse(oldestAt ?? '') > LATE_COMMIT_MS) {
      caution(
        `Warning: one of them is dated ${oldestAt}, well before that checkpoint. It reached the journal late, or was backdated.`,
      );
    }
  }
  if (!earlierExport && receipts.length === 0 && !afterCheckpoint) {
    toStdout(
      'Not proved: that the history was never rewritten or shortened. That takes --checkpoint, --receipt or --against.',
    );
  }
}

export const NO_KEY_NOTICE =
  'Nothing was checked against a known key. That takes --key, with a key that you got beforehand.';

/** Printed whatever the verdict, so that nobody believes that a signature was checked when none was. */
export function keyNotice({ faults, coverage }: Verdict, hasKey: boolean): string[] {
  if (!hasKey) return [NO_KEY_NOTICE];
  const isUsed = [...coverage.receipts, ...coverage.checkpoints].some(({ keyId }) => keyId !== null);
  return isUsed || faults.length > 0 ? [] : ['The key was not used, since no checkpoint or signed receipt was given.'];
}

export function printFaults(verdict: Verdict): void {
  toStdout(verdict.faults.map(({ stream, version, message }) => `${faultPlace(stream, version)}: ${message}`));
  if (verdict.lost) toStdout(lostLines(verdict.lost));
  toStdout(`FAILED: ${counted(verdict.faults.length, 'fault')} among ${historySize(verdict)}.`, 'red');
  toStdout("What follows a stream's first fault is not judged.");
  for (const sentence of verdict.contradictions) toStdout(`Proof against the house: ${sentence}`, 'red');
}

function lostLines({ count, commits, names }: LostCommits): string[] {
  const unlisted = count - commits.length;
  const lines = commits.flatMap((commit) => linesOf(commit, names[commit.stream]));
  if (unlisted > 0)
    lines.push(`${grouped(unlisted)} more are too many to list. Each fault above says where its stream's begin.`);
  return [
    `Lost: ${counted(count, 'commit')} that the earlier export has. --json gives them whole.`,
    ...lines.map((line) => `  ${line}`),
  ];
}
