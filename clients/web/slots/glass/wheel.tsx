import type { Step } from '../../../../domain/games/shown.ts';
import { dollars } from '../../../../domain/money.ts';
import { sum } from '../../../../domain/sum.ts';
import { prizeWords } from '../scene-words.ts';

/** A narrower sector has no room for its prize. The pay table lists them all. */
const LEAST_LABELLED = 0.028;

const pointAt = (turns: number) => `${48 * Math.sin(2 * Math.PI * turns)} ${-48 * Math.cos(2 * Math.PI * turns)}`;

/** Each sector is as wide as its chance, and the wheel stops in the middle of one. So it shows no near miss. */
export function Wheel({ wheel }: { wheel: NonNullable<Step['wheel']> }) {
  const total = sum(wheel.prizes.map(([, weight]) => weight));
  let end = 0;
  const sectors = wheel.prizes.map(([prize, weight]) => {
    const [from, share] = [end, weight / total];
    end += share;
    return { prize, from, share, middle: from + share / 2 };
  });
  const isMoney = wheel.of === 'cents';
  const won = sectors.find(({ prize }) => prize === wheel.won);
  return (
    <div class="screen wheel" aria-hidden="true">
      <div>
        <svg viewBox="-50 -50 100 100" aria-hidden="true" style={{ '--to': `${-(won?.middle ?? 0)}turn` }}>
          {sectors.map(({ prize, from, share, middle }, index) => (
            <g key={index}>
              <path
                d={`M0 0L${pointAt(from)}A48 48 0 0 1 ${pointAt(middle)}A48 48 0 0 1 ${pointAt(from + share)}Z`}
                fill={`hsl(${(215 + index * 137.5) % 360} 62% 36%)`}
              />
              {share >= LEAST_LABELLED && (
                <text
                  transform={`rotate(${360 * middle - 90})`}
                  x={44}
                  font-size={Math.min(isMoney ? 7 : 11, 190 * share)}
                >
                  {isMoney ? dollars(prize) : prize}
                </text>
              )}
            </g>
          ))}
          <circle r={48.5} />
          <circle r={6} />
        </svg>
        <strong>{prizeWords(wheel)}</strong>
      </div>
    </div>
  );
}
