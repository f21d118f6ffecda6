import type { Summary } from '../../../domain/games/distribution.ts';
import { percent } from '../cabinet/odds-line.tsx';
import { payoutBars } from './payout-bars.ts';

export const times = (stakes: number) => `${stakes.toLocaleString('en-US', { maximumFractionDigits: 2 })}×`;

interface PayoutChartProps {
  distribution: Summary['distribution'];
  /** For a screen reader. */
  label: string;
  caption: string;
}

export function PayoutChart({ distribution, label, caption }: PayoutChartProps) {
  const bars = payoutBars(distribution);
  const tallest = Math.max(...bars.map(({ chance }) => chance));
  return (
    <figure>
      <div class="bars" role="img" aria-label={label}>
        {bars.map(({ label, chance }) => (
          <div key={label} title={`${label} × the stake: ${percent(chance)}`}>
            <div class="bar" style={{ height: `${(100 * chance) / tallest}%` }}>
              <span>{chance >= 0.005 ? `${Math.round(100 * chance)}%` : chance > 0 && '<1%'}</span>
            </div>
            <span>{label}</span>
          </div>
        ))}
      </div>
      <figcaption class="hint">{caption}</figcaption>
    </figure>
  );
}
