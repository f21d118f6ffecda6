import { useMemo } from 'preact/hooks';
import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import type { SlotAnswer } from '../../../api/answers/slot-shapes.ts';
import { ApiError } from '../../../api/client/errors.ts';
import { isSlotSpun } from '../../../domain/player/spun.ts';
import { useSpin } from '../cabinet/use-spin.ts';
import { useHouse } from '../house/house.ts';
import { type Round, roundOf, sceneAt, usePlayback } from './playback.ts';
import { definitionOf, useDefinition } from './published.ts';

/**
 * Plays rounds of a slot. A round is drawn by the revision that it was played under, which need not be the one on
 * show. `reloadSlot` is called when an answer hints that the one on show is out of date.
 */
export function useRounds(slot: SlotAnswer, player: PlayerAnswer, reloadSlot: () => void) {
  const { client } = useHouse();
  const { landed, isOvertaken, isSpinning, spin } = useSpin(slot.id, player);
  const playback = usePlayback();

  const spun = landed && isSlotSpun(landed.spun) ? landed.spun : null;
  const isOfThisRevision = spun?.revision === slot.revision;
  const other = useDefinition(isOfThisRevision ? null : spun);
  const definition = isOfThisRevision ? slot.definition : other.found?.value;
  const last = useMemo(() => (spun && definition ? roundOf(definition, spun) : null), [spun, definition]);

  /** Null if the round was played but its revision could not be read. `lastLoad` then tries again. */
  async function play(coinCents: number, stakeCents: number, buy?: string): Promise<Round | null> {
    let round: Round | null = null;
    await spin({ coinCents, stakeCents, buy }, async ({ spun }) => {
      if (!isSlotSpun(spun)) return;
      if (spun.revision !== slot.revision) reloadSlot();
      const definition = await definitionOf(client, spun).catch(() => null);
      round = definition && roundOf(definition, spun);
      if (round) await playback.play(round);
    })
      .catch((error: unknown) => {
        reloadSlot();
        const isGone = (field: string) => error instanceof ApiError && error.errors.some(({ path }) => path === field);
        const gone = isGone('coinCents') ? 'takes that coin' : isGone('buy') && 'has that buy';
        throw gone ? new Error(`This game no longer ${gone}, so nothing was staked.`) : error;
      })
      .finally(playback.clear);
    return round;
  }

  return {
    isSpinning,
    isOvertaken,
    /** Null while the house has not answered, and before the first round. */
    scene: isSpinning ? playback.scene : last && sceneAt(last, last.windows.length - 1),
    /** The last round, once it is over. */
    last,
    /** The last round's event, which is known even while its revision is not. */
    spun,
    lastLoad: other,
    play,
    skip: playback.skip,
  };
}
