import type { SlotAnswer } from '../../../api/answers/slot-shapes.ts';
import { counted } from '../../../domain/counted.ts';
import { compile } from '../../../domain/games/slot/compile.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { dollars } from '../../../domain/money.ts';
import { ChangePlayer } from '../players/seat.tsx';
import { ReturnLine } from './return-line.tsx';
import { SymbolFace, symbolName } from './symbol-face.tsx';
import { linesOrWays } from './win-words.ts';

/** A table by count as `[counts, value]`, highest first. Counts that give the same share an entry, such as `3+`. */
function entriesOf(byCount: number[]): [string, number][] {
  const starts = [...byCount.keys()].filter((count) => byCount[count] !== byCount[count - 1]);
  const entries = starts.map((from, index): [string, number] => {
    const to = (starts[index + 1] ?? byCount.length) - 1;
    return [from === to ? `${from}` : to === byCount.length - 1 ? `${from}+` : `${from}–${to}`, byCount[from] ?? 0];
  });
  return entries.filter(([, value]) => value > 0).reverse();
}

function rulesOf({ definition, odds }: SlotAnswer): string[] {
  const { lines, wild, wildMultiplier, scatters, free } = compile(definition);
  const rules = [
    lines === 'ways'
      ? `A symbol wins on neighbouring reels from the left, in any row. Each of the ${linesOrWays(definition)} pays.`
      : 'A symbol wins along a line, from the left. Every line is played, and each pays its best win.',
    wild >= 0 &&
      `${symbolName(definition, wild)} stands for any symbol${scatters.length > 0 ? ' but a scatter' : ''}${wildMultiplier > 1 ? `, and multiplies the win by ${wildMultiplier}` : ''}.`,
    definition.wild?.expands && 'It fills the reel that it lands on.',
    scatters.length > 0 && 'Scatters count anywhere.',
    odds.free &&
      `Free spins${free.multiplier > 1 ? ` multiply their wins by ${free.multiplier}, and` : ''} go on to ${counted(free.most, 'spin')} a round at most.`,
  ];
  return rules.filter((rule) => typeof rule === 'string');
}

/** Made from the definition, in money at the chosen coin. */
export function PayTable({ slot, coinCents }: { slot: SlotAnswer; coinCents: number }) {
  const { definition, odds } = slot;
  const { pays, wild, scatters, lines } = compile(definition);
  const inMoney = (table: number[] = [], where = '') =>
    entriesOf(table).map(([counts, coins]) => [counts + where, dollars(coins * coinCents)]);
  const symbols = pays.map((table, symbol) => {
    const scatter = scatters.find((each) => each.symbol === symbol);
    const freeSpins = entriesOf(scatter?.freeSpins ?? []).map(([counts, spins]) => [
      counts,
      counted(spins, 'free spin'),
    ]);
    const roles = [symbol === wild && 'wild', scatter && 'scatter'].filter(Boolean).join(', ');
    const scatterPays = inMoney(scatter?.coins, symbol === wild ? ' anywhere' : '');
    return { symbol, roles, entries: [...inMoney(table), ...scatterPays, ...freeSpins] };
  });
  return (
    <section class="panel">
      <h2>Pay table</h2>
      <ul class="slot-pays">
        {symbols
          .filter(({ roles, entries }) => roles || entries.length > 0)
          .map(({ symbol, roles, entries }) => (
            <li key={symbol} class={roles ? 'special' : undefined}>
              <span class="tile" aria-hidden="true">
                <SymbolFace definition={definition} symbol={symbol} />
              </span>
              <div>
                <h3>
                  <bdi>{symbolName(definition, symbol)}</bdi> {roles && <span class="tag">{roles}</span>}
                </h3>
                {entries.map(([counts, award], index) => (
                  <p key={index}>
                    ×{counts} <strong>{award}</strong>
                  </p>
                ))}
              </div>
            </li>
          ))}
      </ul>
      <p class="hint">{rulesOf(slot).join(' ')}</p>
      {lines !== 'ways' && <LineDiagrams definition={definition} lines={lines} />}
      <ReturnLine odds={odds} />
      <ChangePlayer />
    </section>
  );
}

function LineDiagrams({ definition, lines }: { definition: SlotDefinition; lines: number[][] }) {
  const box = `0 0 ${definition.reels.length} ${definition.rows}`;
  return (
    <details>
      <summary>Pay lines</summary>
      <ol class="line-diagrams">
        {lines.map((line, index) => (
          <li key={index}>
            <svg viewBox={box} role="img" aria-label={`Rows ${line.map((row) => row + 1).join(', ')}, from the top`}>
              {line.map((row, reel) => (
                <rect key={reel} x={reel + 0.08} y={row + 0.08} width={0.84} height={0.84} rx={0.2} />
              ))}
            </svg>
            {index + 1}
          </li>
        ))}
      </ol>
    </details>
  );
}
