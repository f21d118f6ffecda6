/** What covers the reels for a moment. The display says the same in words, so a screen reader needs none of it. */
import { dollars } from '../../../../domain/money.ts';
import { screenWords } from '../scene-words.ts';
import { cheerOf, isAhead } from '../show/round.ts';
import type { Scene } from '../show/scenes.ts';
import { SymbolFace } from '../symbol-face.tsx';
import { CountUp } from './count-up.tsx';
import { Wheel } from './wheel.tsx';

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
