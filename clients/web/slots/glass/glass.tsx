/** All that a round shows behind the glass. The cabinet, a replay and the editor's trial each draw their scenes with it. */
import type { ComponentChildren } from 'preact';
import { counted } from '../../../../domain/counted.ts';
import type { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import { howItPays } from '../../../../domain/games/slot/describe.ts';
import { dollars } from '../../../../domain/money.ts';
import { jackpotsIn } from '../scene-words.ts';
import { isAhead } from '../show/round.ts';
import type { Scene, WinSum } from '../show/scenes.ts';
import { SlotReels } from '../slot-reels.tsx';
import { SymbolFace, symbolName } from '../symbol-face.tsx';
import { Screen } from './screens.tsx';
import { rulesIn } from './shape.ts';

interface GlassProps {
  /** What is shown without a scene. A scene has the revision that it was played under. */
  definition: SlotDefinition;
  coinCents: number;
  scene: Scene | null;
  win: WinSum | null;
  /** The house has yet to answer. */
  isTurning?: boolean;
  children?: ComponentChildren;
}

export function Glass({ coinCents, scene, win, isTurning = false, children, ...given }: GlassProps) {
  const definition = scene?.round.definition ?? given.definition;
  const isWinning = scene !== null && isAhead(scene.round, scene.roundCents);
  // The jackpots are shown at today's coin, which need not be the round's.
  const isAtItsTerms = scene?.round.spun.coinCents === coinCents && definition.theme === given.definition.theme;
  const won = isAtItsTerms && (isWinning || scene.sums.length === 0) ? jackpotsIn(scene) : [];
  return (
    <div class={isWinning ? 'slot-glass winning' : 'slot-glass'}>
      {given.definition.theme?.jackpots && (
        <ul class="jackpots" aria-label="Jackpots">
          {given.definition.theme.jackpots.map(({ name, coins }, index) => (
            <li key={index} class={won.includes(name) ? 'won' : undefined}>
              <bdi>{name}</bdi> <strong>{dollars(coins * coinCents)}</strong>
            </li>
          ))}
        </ul>
      )}
      <Facts definition={definition} scene={scene} />
      <div class="slot-window">
        <SlotReels definition={definition} scene={scene} win={win} isTurning={isTurning} />
        {scene && <Screen scene={scene} />}
        {children}
      </div>
      {/* So that every picture is loaded before a reel needs it. */}
      <div hidden>
        {definition.symbols.map((_, symbol) => (
          <SymbolFace key={symbol} definition={definition} symbol={symbol} />
        ))}
      </div>
    </div>
  );
}

const RUNNING = { spin: 'Wins', tumble: 'Multiplier', booster: 'Boost' };

/** The line above the reels. It counts only what has been shown, so that it gives nothing away. */
function Facts({ definition, scene }: { definition: SlotDefinition; scene: Scene | null }) {
  const rules = rulesIn(definition, scene);
  if (!scene) return <p class="slot-facts">{howItPays(rules)}</p>;
  const { round, spin, act, stopped, tiles, respinsLeft, running, freeSpinsAwarded, roundCents } = scene;
  const { special } = round.windows[spin] ?? {};
  const rows = stopped === Infinity ? tiles.map(({ length }) => length) : rules.rows;
  const isHolding = respinsLeft !== null && ['hold', 'open', 'spin', 'respin'].includes(act);
  return (
    <p class={spin > 0 || isHolding ? 'slot-facts bonus' : 'slot-facts'}>
      <span>{spin > 0 ? `Free spin ${spin} of ${freeSpinsAwarded}` : !isHolding && howItPays({ ...rules, rows })}</span>{' '}
      {isHolding && <span>{counted(respinsLeft, 'respin')} left</span>}{' '}
      {special !== undefined && <span>Special: {symbolName(definition, special)}</span>}{' '}
      {Object.entries(running).map(([of, times]) => (
        <b key={`${of} ${times}`}>
          {RUNNING[of as keyof typeof RUNNING]} ×{times}{' '}
        </b>
      ))}
      {spin > 0 && <span class="total">Total {dollars(roundCents)}</span>}
    </p>
  );
}
