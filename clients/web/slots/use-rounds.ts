import { useMemo, useRef, useState } from 'preact/hooks';
import * as z from 'zod';
import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import type { SlotAnswer } from '../../../api/answers/slot-shapes.ts';
import { ApiError } from '../../../api/client/errors.ts';
import { isSlotSpun, type SlotSpun } from '../../../domain/player/spun.ts';
import { useSpin } from '../cabinet/use-spin.ts';
import { useHouse } from '../house/house.ts';
import { definitionOf, useDefinition } from '../house/slot-definitions.ts';
import { useKept } from '../parts/kept.ts';
import { usePlayback } from './show/playback.ts';
import { type Round, roundOf } from './show/round.ts';
import { restOf, type Scene, scenesOf } from './show/scenes.ts';
import type { Sound } from './show/sound.ts';

/** How far the round that follows this version of the player has been shown. It is forgotten once all of it has. */
const Bookmark = z.object({ version: z.number(), spin: z.number() });
type Bookmark = z.infer<typeof Bookmark>;

/** A spin that only lands and pays has no rest to watch. */
const isLong = (round: Round) =>
  round.windows.length > 1 || scenesOf(round, 0).some(({ act }) => ['tumble', 'wheel', 'hold'].includes(act));

/**
 * Plays rounds of a slot. A round is drawn by the revision that it was played under, which need not be the one on
 * show. `reloadSlot` is called when an answer hints that the one on show is out of date.
 */
export function useRounds(slot: SlotAnswer, player: PlayerAnswer, sound: Sound, reloadSlot: () => void) {
  const { client, dismiss } = useHouse();
  const { landed, isOvertaken, isSpinning, spin } = useSpin(slot.id, player);
  const playback = usePlayback();
  const [bookmark, setBookmark] = useKept(`round of ${player.id} in ${slot.id}`, Bookmark);
  // Autoplay keeps the `play` of one render, whose `player` grows old.
  const shownVersion = useRef(0);
  const [stakedCents, setStakedCents] = useState<number | null>(null);

  const spun = landed && isSlotSpun(landed.spun) ? landed.spun : null;
  const isOfThisRevision = spun?.revision === slot.revision;
  const other = useDefinition(isOfThisRevision ? null : spun);
  const definition = isOfThisRevision ? slot.definition : other.found?.value;
  const last = useMemo(() => (spun && definition ? roundOf(definition, spun) : null), [spun, definition]);
  const isShowing = isSpinning || playback.scene !== null;
  const isCutOff = !isShowing && last && landed && bookmark && landed.player.version > bookmark.version && isLong(last);

  async function show(round: Round, { version, spin: from }: Bookmark): Promise<void> {
    function onScene(scene: Scene, isOver?: boolean): void {
      sound.onScene(scene, isOver);
      if (scene.stopped === 0 || scene.act === 'rest') setBookmark({ version, spin: scene.spin });
    }
    if (!(await playback.play(round, onScene, from))) return;
    shownVersion.current = version + 1;
    setBookmark(null);
  }

  /** Null if the round was played but its revision could not be read. `lastLoad` then tries again. */
  async function play(coinCents: number, stakeCents: number, buy?: string): Promise<Round<SlotSpun> | null> {
    let round: Round<SlotSpun> | null = null;
    const start = { version: Math.max(player.version, shownVersion.current), spin: 0 };
    playback.clear();
    setBookmark(start);
    setStakedCents(stakeCents);
    sound.press();
    await spin({ coinCents, stakeCents, buy }, async ({ spun, player: after }) => {
      if (!isSlotSpun(spun)) return;
      if (spun.revision !== slot.revision) reloadSlot();
      const definition = await definitionOf(client, spun).catch(() => null);
      round = definition && roundOf(definition, spun);
      if (round) await show(round, { ...start, version: after.version - 1 });
    })
      .catch((error: unknown) => {
        reloadSlot();
        const isGone = (field: string) => error instanceof ApiError && error.errors.some(({ path }) => path === field);
        const gone = isGone('coinCents') ? 'takes that coin' : isGone('buy') && 'has that buy';
        throw gone ? new Error(`This game no longer ${gone}, so nothing was staked.`) : error;
      })
      .finally(() => {
        playback.clear();
        setStakedCents(null);
      });
    return round;
  }

  function watchRest(round: Round, from: Bookmark): Promise<void> {
    // The notice of this round's late answer would cover the top of the reels.
    dismiss('late');
    return show(round, from).finally(playback.clear);
  }

  const shownAtRest = isCutOff ? bookmark.spin > 0 && restOf(last, bookmark.spin - 1) : last && restOf(last);
  return {
    isShowing,
    isOvertaken,
    /** Null while the house has not answered, and before the first round. */
    scene: isShowing ? playback.scene : shownAtRest || null,
    /** From the press until the round has been shown. The player on show is still as before the press. */
    stakedCents,
    /** The last round, once it is over. */
    last,
    /** The last round's event, which is known even while its revision is not. */
    spun,
    lastLoad: other,
    /** Only if a reload or a change of screen cut the last round off. */
    rest: isCutOff ? { watch: () => watchRest(last, bookmark), drop: () => setBookmark(null) } : null,
    play,
    hurry: playback.hurry,
    skip: playback.skip,
  };
}
