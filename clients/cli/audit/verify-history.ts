/** How `verify` and `report` both prove a history: with the studio's module, on every core. */
import type { Command } from 'commander';
import type { Evidence } from '../../../domain/audit/evidence-check.ts';
import type { History } from '../../../domain/audit/read-history.ts';
import type { Verdict } from '../../../domain/audit/verify.ts';
import { verifyOnThreads } from '../../../infra/threads/judge-threads.ts';
import { type HouseOption, houseUrlOf, loadHouse, withHouse } from '../house-module.ts';
import { type ThreadsOption, withThreads } from '../threads-option.ts';

export type VerifyingOptions = HouseOption & ThreadsOption;

export function withVerifying(command: Command): Command {
  return withThreads(withHouse(command), 'for verifying').argument(
    '<history>',
    "an export, or an archive's folder; - reads standard input",
  );
}

export async function verifyHistory(
  history: History,
  options: VerifyingOptions,
  evidence: Evidence = {},
): Promise<Verdict> {
  const [house, houseUrl, now] = [await loadHouse(options), await houseUrlOf(options), new Date().toISOString()];
  return verifyOnThreads(history, { ...evidence, house, now }, { threads: options.threads, houseUrl });
}
