/** The definitions of published slots, by revision. A revision never changes, so none is read twice. */
import type { Client } from '../../../api/client/methods.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { type Load, useLoad } from '../parts/loading.tsx';
import { useHouse } from './house.ts';

interface RevisionName {
  game: string;
  revision: number;
}

const READ_TIMEOUT_MS = 10_000;

const definitions = new Map<string, Promise<SlotDefinition>>();
const keyOf = ({ game, revision }: RevisionName) => `${game} ${revision}`;

export function keepDefinition(name: RevisionName, definition: SlotDefinition): void {
  definitions.set(keyOf(name), Promise.resolve(definition));
}

export function definitionOf(client: Client, { game, revision }: RevisionName): Promise<SlotDefinition> {
  const key = keyOf({ game, revision });
  const known = definitions.get(key);
  if (known) return known;
  const read = client
    .getSlot({ game, revision }, { signal: AbortSignal.timeout(READ_TIMEOUT_MS) })
    .then(({ definition }) => definition);
  definitions.set(key, read);
  read.catch(() => definitions.delete(key));
  return read;
}

export function useDefinition(name: RevisionName | null | undefined): Load<SlotDefinition | undefined> {
  const { client } = useHouse();
  return useLoad(async () => (name ? definitionOf(client, name) : undefined), [name?.game, name?.revision]);
}

export const buyName = (definition: SlotDefinition | undefined, id: string) => definition?.buys?.[id]?.name ?? id;
