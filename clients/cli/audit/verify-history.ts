import type { Evidence } from '../../../domain/audit/evidence-check.ts';
import type { History } from '../../../domain/audit/read-history.ts';
import type { Verdict } from '../../../domain/audit/verify.ts';
import { verifyOnThreads } from '../../../infra/threads/judge-threads.ts';
import { type HouseOption, houseUrlOf, loadHouse } from '../house-module.ts';

export type VerifyingOptions = HouseOption & { threads?: number };

export async function verifyHistory(
  history: History,
  options: VerifyingOptions,
  evidence: Evidence = {},
): Promise<Verdict> {
  const [house, houseUrl, now] = [await loadHouse(options), await houseUrlOf(options), new Date().toISOString()];
  return verifyOnThreads(history, { ...evidence, house, now }, { threads: options.threads, houseUrl });
}
