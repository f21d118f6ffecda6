/**
 * The collector: a schedule runs it every hour, and it copies the house's checkpoint to a bucket. It asks the public
 * API as anyone could, so it needs neither the tables nor the house secret.
 */
import type { Client } from '../../api/client/methods.ts';
import { checkpointName, parseCheckpoint } from '../../domain/signatures/statements.ts';
import type { Runtime } from '../core/runtime.ts';

interface CollectorSettings {
  house: Pick<Client, 'getCheckpoint'>;
  put(name: string, note: string): Promise<unknown>;
  runtime: Pick<Runtime, 'log'>;
}

export function createCollector({ house, put, runtime }: CollectorSettings) {
  /** Throws if the house gave no checkpoint or the bucket refused it. The alarm counts the runs that got to the end. */
  return async (_tick?: unknown): Promise<{ name: string | null }> => {
    const note = await house.getCheckpoint();
    // Anything else in a locked bucket could not be removed. An empty checkpoint pins nothing, and a new stack signs
    // one under its own origin before a backup can bring it another.
    const name = parseCheckpoint(note).entries > 0 ? checkpointName(note) : null;
    if (name) await put(name, note);
    runtime.log({ level: 'info', event: 'checkpoint_kept', name });
    return { name };
  };
}
