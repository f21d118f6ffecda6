import { useRef, useState } from 'preact/hooks';
import type { Played, PlayerAnswer } from '../../../api/answers/shapes.ts';
import type { Input } from '../../../api/routes.ts';
import type { EventOf } from '../../../domain/player/events.ts';
import { useHouse } from '../house/house.ts';
import { pauseForMotion } from '../parts/pause.ts';

const LEAST_SPIN_MS = 450;
const BETWEEN_COLUMNS_MS = 200;

export interface Landed extends Played {
  spun: EventOf<'Spun'>;
}

type Rows = Landed['spun']['reels'];
type SpinInput = Input<'spin'>;

function landedOf(played: Played | null): Landed | null {
  const spun = played?.events.findLast((event) => event.type === 'Spun');
  return played && spun ? { ...played, spun } : null;
}

const hasDrawnSince = ({ fairness: then }: PlayerAnswer, { fairness: now }: PlayerAnswer) =>
  now.nonce > (then.serverSeedHash === now.serverSeedHash ? then.nonce : 0);

/**
 * Turns the reels until the house has stored the outcome, then stops them on it from left to right.
 * The outcome is kept by the house's state, so it is on show after a reload, a change of screen or a late answer.
 */
export function useSpin(game: SpinInput['game'], player: PlayerAnswer) {
  const { client, pending, lastSpin, withFiguresHeld } = useHouse();
  const [turning, setTurning] = useState<{ rows: Rows | null; stopped: number } | null>(null);
  const sent = pending?.command;
  const isAwaited = sent?.name === 'spin' && sent.input.id === player.id && sent.input.game === game;
  const isSpinning = turning !== null || isAwaited;
  const last = landedOf(lastSpin);
  const landed = !isSpinning && last && last.spun.game === game && last.player.id === player.id ? last : null;
  const rows = useRef<Rows | null>(null);
  rows.current = turning?.rows ?? landed?.spun.reels ?? rows.current;

  async function stopColumns({ spun: { reels } }: Landed): Promise<void> {
    for (let stopped = 1; stopped < (reels[0]?.length ?? 0); stopped++) {
      setTurning({ rows: reels, stopped });
      await pauseForMotion(BETWEEN_COLUMNS_MS);
    }
    setTurning({ rows: reels, stopped: Infinity });
  }

  /** `playOut` shows the outcome before the meters move. A slot has its own, which goes on to its free spins. */
  const spin = (input: Omit<SpinInput, 'id' | 'game'> = {}, playOut = stopColumns) =>
    withFiguresHeld(async () => {
      setTurning({ rows: null, stopped: 0 });
      const answer = client.spin({ ...input, id: player.id, game });
      const [result] = await Promise.all([answer.then(landedOf), pauseForMotion(LEAST_SPIN_MS)]);
      if (!result) throw new Error('The house answered without a spin.');
      await playOut(result);
      return result;
    }).finally(() => setTurning(null));

  return {
    /** Null before the first spin. */
    rows: rows.current,
    /** How many columns have come to rest, from the left. */
    stopped: turning?.stopped ?? (isAwaited ? 0 : Infinity),
    /** Null while any reel turns. */
    landed,
    /** The player has played on in another tab. */
    isOvertaken: landed !== null && hasDrawnSince(landed.player, player),
    isSpinning,
    spin,
  };
}
