import type { Summary } from '../../../domain/games/distribution.ts';

export function percent(chance: number): string {
  if (chance > 0 && chance < 0.00005) return 'under 0.01%';
  return `${(100 * chance).toFixed(2)}%`;
}

/** The one way that a return is shown, so that it never appears without its warning. */
export function OddsLine({ odds }: { odds: Summary }) {
  return (
    <>
      <p class="odds-line">
        Return to player: <strong>{odds.rtpPercent.toFixed(2)}%</strong>, exactly {odds.rtp}. Of all plays,{' '}
        {odds.winChancePercent.toFixed(2)}% pay something.
      </p>
      {odds.warning && <p class="warning">{odds.warning}</p>}
    </>
  );
}
