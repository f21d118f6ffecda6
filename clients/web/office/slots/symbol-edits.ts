/** Adds, renames and removes a symbol, together with what names it. */
import { symbolId } from '../../../../domain/games/slot/fields.ts';
import { typedAs } from '../../parts/typed.ts';
import { symbolsIn } from './form-fields.ts';
import { type Fields, isRecord, valueAt, withValue } from './json/values.ts';

/** The rules in which every text is an id, and those whose keys are. */
const HOLD_IDS = ['reels', 'groups', 'wild', 'mystery', 'booster', 'holdAndWin', 'special'];
const BY_ID = ['pays', 'scatters'];

const mapFields = (value: unknown, change: (name: string, inner: unknown) => [string, unknown]) =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).map(([name, inner]) => change(name, inner))) : value;

/** Everywhere but in `symbols`. */
function withUsesRenamed(document: Fields, from: string, to: string): Fields {
  function swap(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(swap);
    return value === from ? to : mapFields(value, (name, inner) => [name, swap(inner)]);
  }
  const inRules = (rules: unknown): unknown =>
    mapFields(rules, (name, rule) => {
      if (HOLD_IDS.includes(name)) return [name, swap(rule)];
      if (BY_ID.includes(name)) return [name, mapFields(rule, (id, table) => [id === from ? to : id, table])];
      if (name === 'buys') return [name, mapFields(rule, (id, buy) => [id, inRules(buy)])];
      return [name, name === 'freeSpins' ? inRules(rule) : rule];
    });
  return inRules(document) as Fields;
}

const idsIn = (document: Fields) => symbolsIn(document).map((symbol) => valueAt(symbol, ['id']));
const isTaken = (document: Fields, id: string) =>
  idsIn(document).includes(id) || valueAt(document, ['groups', id]) !== undefined;
const isUsed = (document: Fields, id: string) =>
  JSON.stringify(withUsesRenamed(document, id, `${id}?`)) !== JSON.stringify(document);

/** Undefined if another symbol has the same, since the uses are then that one's too. */
function ownId(document: Fields, index: number): string | undefined {
  const ids = idsIn(document);
  const id = ids[index];
  return typeof id === 'string' && ids.indexOf(id) === ids.lastIndexOf(id) ? id : undefined;
}

/**
 * Throws a sentence rather than make two symbols one. An id that is used and not listed is taken only when `isFinal`:
 * on the way to typing KING, the strips' K must not be carried along.
 */
export function withSymbolRenamed(document: Fields, index: number, to: string, isFinal: boolean): Fields {
  if (idsIn(document)[index] === to) return document;
  typedAs(symbolId, 'This', to);
  if (isTaken(document, to)) throw new Error(`Another symbol or a group has the id ${to}.`);
  const from = ownId(document, index);
  if (isUsed(document, to)) {
    if (from !== undefined && isUsed(document, from))
      throw new Error(`The definition uses both ${from} and ${to}. To make them one, edit the JSON.`);
    if (!isFinal) throw new Error(`The definition uses ${to} already. Press Enter if this is that symbol.`);
  }
  return withValue(from === undefined ? document : withUsesRenamed(document, from, to), ['symbols', index, 'id'], to);
}

export function withSymbolAdded(document: Fields): Fields {
  let number = 1;
  while (isTaken(document, `NEW${number}`) || isUsed(document, `NEW${number}`)) number++;
  return { ...document, symbols: [...symbolsIn(document), { id: `NEW${number}` }] };
}

/** Its tables go with it. Every other use stays, and is marked as a problem: only the designer knows what goes there. */
export function withSymbolRemoved(document: Fields, index: number): Fields {
  const id = ownId(document, index);
  const rest =
    id === undefined ? document : BY_ID.reduce((all, rule) => withValue(all, [rule, id], undefined), document);
  return { ...rest, symbols: symbolsIn(document).toSpliced(index, 1) };
}
