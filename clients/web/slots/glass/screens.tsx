/** What covers the reels for a moment. The display says the same in words, so a screen reader needs none of it. */

import type { Step } from '../../../../domain/games/shown.ts';
import { dollars } from '../../../../domain/money.ts';
import { sum } from '../../../../domain/sum.ts';
import { prizeWords, screenWords } from '../scene-words.ts';
import { cheerOf, isAhead } from '../show/round.ts';
import type { Scene } from '../show/scenes.ts';
import { SymbolFace } from '../symbol-face.tsx';
import { CountUp } from './count-up.tsx';

const COINS = 28;

export function Screen({ scene }: { scene: Scene }) {
  const { round, act, step, spin, roundCents } = scene;
  if (act === 'wheel' && step.wheel) return <Wheel key={`${spin} ${step.wheel.of} ${step.cells}`} wheel={step.wheel} />;
  const words = screenWords(scene);
  if (!words) return null;
  const { title, cents, note, symbol } = words;
  const isCheered = cents !== undefined && isAhead(round, roundCents);
  const isBig = act === 'finale' && cheerOf(round) !== null;
  const isBanner = act === 'booster' || act === 'multiplier';
  return (
    <div key={act} class={`screen ${isBanner ? 'banner' : act}${isCheered ? ' cheered' : ''}`} aria-hidden="true">
      {isBig && (
        <div class="shower">
          {Array.from({ length: COINS }, (_, index) => (
            <i key={index} style={{ '--across': (index * 0.618) % 1, '--after': (index * 0.37) % 1 }} />
          ))}
        </div>
      )}
      <div>
        {symbol !== undefined && <SymbolFace definition={round.definition} symbol={symbol} />}
        <p class="screen-title">{title}</p>
        {cents !== undefined && (
          <strong>
            {isCheered && !isBanner ? <CountUp cents={cents} ms={isBig ? 2800 : 1400} /> : dollars(cents)}
          </strong>
        )}
        {note && <p>{note}</p>}
      </div>
    </div>
  );
}

/** A narrower sector has no room for its prize. The pay table lists them all. */
const LEAST_LABELLED = 0.028;

const pointAt = (turns: number) => `${48 * Math.sin(2 * Math.PI * turns)} ${-48 * Math.cos(2 * Math.PI * turns)}`;

/** Each sector is as wide as its chance, and the wheel stops in the middle of one. So it shows no near miss. */
function Wheel({ wheel }: { wheel: NonNullable<Step['wheel']> }) {
  const total = sum(wheel.prizes.map(([, weight]) => weight));
  let end = 0;
  const sectors = wheel.prizes.map(([prize, weight]) => {
    const [from, share] = [end, weight / total];
    end += share;
    return { prize, from, share, middle: from + share / 2 };
  });
  const isMoney = wheel.of === 'cents';
  const mostSize = isMoney ? 7 : 11;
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
                <text transform={`rotate(${360 * middle - 90})`} x={44} font-size={Math.min(mostSize, 190 * share)}>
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
