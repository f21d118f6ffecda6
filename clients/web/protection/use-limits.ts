import type { LimitsAnswer, PlayerAnswer } from '../../../api/answers/shapes.ts';
import { useHouse } from '../house/house.ts';
import { type Load, useLastFound, useLiveLoad } from '../parts/loading.tsx';

/** Limits are read again whenever the player's version changes. This catches what time changes, such as a break's end. */
const EVERY_MS = 30_000;

/** A player's limits, break and suspension, kept current. Give the caller the player's id as its `key`. */
export function useLimits({ id, version }: PlayerAnswer): Load<LimitsAnswer> {
  const { client } = useHouse();
  return useLastFound(useLiveLoad((call) => client.getLimits({ id }, call), [id, version], { everyMs: EVERY_MS }));
}
