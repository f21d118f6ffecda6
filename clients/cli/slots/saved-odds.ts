import { existsSync, readFileSync } from 'node:fs';
import { canonicalJson, sha256Hex } from '../../../domain/core/hash.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { rememberOdds } from '../../../infra/threads/odds-threads.ts';

/**
 * Simulating the samples would hold a first start up for some ten seconds, and give the same figures on any machine.
 * So their odds are saved, and a test simulates them again and compares. An example that was edited is simulated anew.
 */
export function rememberSavedOdds(file: string, definition: SlotDefinition): void {
  if (!existsSync(file)) return;
  const { definitionHash, odds } = JSON.parse(readFileSync(file, 'utf8'));
  if (definitionHash === sha256Hex(canonicalJson(definition))) rememberOdds(definition, odds);
}
