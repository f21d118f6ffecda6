import type { SlotAnswer } from '../../../api/answers/slot-shapes.ts';
import { canonicalJson } from '../../../domain/core/hash.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { wildsIn } from '../../../domain/games/slot/features/wilds.ts';
import { byCount, type MaybeDrawn } from '../../../domain/games/slot/fields.ts';
import { freeSpinRules, type SpinRules, tallestOf } from '../../../domain/games/slot/schema.ts';
import { dollars } from '../../../domain/money.ts';
import { sum } from '../../../domain/sum.ts';
import { Terms } from '../cabinet/cabinet.tsx';
import { ChangePlayer } from '../players/seat.tsx';
import { ReturnLine } from './return-line.tsx';
import { rangeWords, ruleWords } from './rule-words.ts';
import { idName, SymbolFace, symbolIndex } from './symbol-face.tsx';

type Table = Record<string, MaybeDrawn<number>> | undefined;

/** A table as `[counts, award]`, from `most` down. Counts that give the same share an entry, such as `3+`. */
function entriesOf(table: Table, most: number, words: (award: MaybeDrawn<number>) => string): [string, string][] {
  const awards = byCount(table, 0)
    .slice(0, most + 1)
    .map(words);
  const starts = [...awards.keys()].filter((count) => awards[count] !== awards[count - 1]);
  const entries = starts.map((from, index): [string, string] => {
    const to = (starts[index + 1] ?? awards.length) - 1;
    return [from === to ? `${from}` : to === most ? `${from}+` : `${from}–${to}`, awards[from] ?? ''];
  });
  return entries.filter(([, award]) => award !== words(0)).reverse();
}

/** The symbols and groups that pay or do something in one kind of spin. */
function itemsOf({ symbols, groups = {} }: SlotDefinition, rules: SpinRules, coinCents: number) {
  const cells = sum(tallestOf(rules));
  const longest = rules.lines === 'anywhere' || rules.lines === 'clusters' ? cells : rules.reels.length;
  const [pays, scatters] = [new Map(Object.entries(rules.pays)), new Map(Object.entries(rules.scatters ?? {}))];
  const money = (award: MaybeDrawn<number>) => rangeWords(award, (coins) => dollars(coins * coinCents));
  const spins = (award: MaybeDrawn<number>) => `${rangeWords(award)} free spin${rangeWords(award) === '1' ? '' : 's'}`;
  const singles = symbols.map(({ id }): [string, string[] | null] => [id, null]);
  const items = [...singles, ...Object.entries(groups)].map(([id, members]) => {
    const scatter = scatters.get(id);
    const roles = Object.entries({
      wild: wildsIn(rules.wild).some(({ symbol }) => symbol === id),
      scatter,
      mystery: rules.mystery?.symbol === id,
      booster: rules.booster?.symbol === id,
      'hold and win': rules.holdAndWin?.symbol === id,
    }).flatMap(([role, has]) => (has ? role : []));
    const where = pays.has(id) ? ' as a scatter' : '';
    const entries = [
      ...entriesOf(pays.get(id), longest, money),
      ...entriesOf(scatter?.pays, cells, money).map(([counts, award]) => [counts + where, award]),
      ...entriesOf(scatter?.freeSpins, cells, spins),
    ];
    return { id, members, roles: roles.join(', '), entries };
  });
  return items.filter(({ roles, entries }) => roles || entries.length > 0);
}

export function showPayTable(): void {
  const table = document.getElementById('pay-table');
  table?.focus({ preventScroll: true });
  table?.scrollIntoView();
}

/** Made from the definition, in money at the chosen coin. */
export function PayTable({ slot, coinCents }: { slot: SlotAnswer; coinCents: number }) {
  const { definition, odds } = slot;
  const words = ruleWords(definition, coinCents);
  const free = words.free.length > 0 ? freeSpinRules(definition) : definition;
  const [items, freeItems] = [itemsOf(definition, definition, coinCents), itemsOf(definition, free, coinCents)];
  const differ = (paid: unknown, inFree: unknown) => canonicalJson([paid]) !== canonicalJson([inFree]);
  return (
    <section id="pay-table" class="panel" tabIndex={-1}>
      <h2>Pay table</h2>
      <ReturnLine definition={definition} odds={odds} />
      <Pays definition={definition} items={items} />
      <h2>How it plays</h2>
      <Terms kind="slot-rules" terms={words.paid} />
      {words.free.length > 0 && <h2>In free spins</h2>}
      {words.free.length > 0 && <Terms kind="slot-rules" terms={words.free} />}
      {differ(items, freeItems) && (
        <details>
          <summary>Free spins have their own pay table</summary>
          <Pays definition={definition} items={freeItems} />
        </details>
      )}
      <LineDiagrams title="Pay lines" rules={definition} />
      {differ(definition.lines, free.lines) && <LineDiagrams title="Pay lines in free spins" rules={free} />}
      <ChangePlayer />
    </section>
  );
}

function Pays({ definition, items }: { definition: SlotDefinition; items: ReturnType<typeof itemsOf> }) {
  return (
    <ul class="slot-pays">
      {items.map(({ id, members, roles, entries }) => (
        <li key={id} class={roles || members ? 'special' : undefined}>
          <span class="tile" aria-hidden="true">
            <SymbolFace definition={definition} symbol={symbolIndex(definition, members?.[0] ?? id)} />
          </span>
          <div>
            <h3>
              <bdi>{idName(definition, id)}</bdi>
              {members && `: any mix of ${members.map((member) => idName(definition, member)).join(', ')}`}{' '}
              {roles && <span class="tag">{roles}</span>}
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
  );
}

function LineDiagrams({ title, rules }: { title: string; rules: SpinRules }) {
  if (!Array.isArray(rules.lines)) return null;
  const box = `0 0 ${rules.reels.length} ${Math.max(...tallestOf(rules))}`;
  return (
    <details>
      <summary>{title}</summary>
      <ol class="line-diagrams">
        {rules.lines.map((line, index) => (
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
