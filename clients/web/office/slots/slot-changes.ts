import { canonicalJson } from '../../../../domain/core/hash.ts';
import { counted } from '../../../../domain/counted.ts';
import type { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import type { Change } from '../changes.tsx';
import { fieldsOf } from './form-fields.ts';
import { isRecord, startsWith } from './json/values.ts';

interface Offer {
  open: boolean;
  definition: SlotDefinition;
}

/** Beyond this many changed stops, a strip is listed as one change. */
const MOST_STOPS_LISTED = 6;

function stripChanges(label: string, before: string[] = [], after: string[] = []): Change[] {
  const stops = after.flatMap((id, stop) =>
    id === before[stop] ? [] : { label: `${label}, stop ${stop + 1}`, before: before[stop] ?? '', after: id },
  );
  if (before.length === after.length && stops.length <= MOST_STOPS_LISTED) return stops;
  const differing = before.length === after.length ? `, ${stops.length} changed` : '';
  return [{ label, before: counted(before.length, 'stop'), after: counted(after.length, 'stop') + differing }];
}

/** Each innermost value, with its path. A list is one value. */
const leavesOf = (value: unknown, path: string[] = []): [string[], unknown][] =>
  isRecord(value) && Object.keys(value).length > 0
    ? Object.entries(value).flatMap(([name, inner]) => leavesOf(inner, [...path, name]))
    : [[path, value]];

const pathLabel = (path: string[]) =>
  path.map((name) => (/^[\w$-]+$/.test(name) ? name : JSON.stringify(name))).join('.');

/** Every setting but the strips, in words, by its label. */
function settingsOf({ open, definition }: Offer): Map<string, string> {
  const fields = fieldsOf(definition);
  const { lines, symbols, ...rules } = definition;
  return new Map([
    ['Open', open ? 'Yes' : 'No'],
    ['Symbols', symbols.map(({ id }) => id).join(' ')],
    ...fields
      .filter(({ key }) => !/(reels|lines|\.id)$/.test(key))
      .map(({ label, symbol, text }) => [symbol ? `${label} of ${symbol.id}` : label, text] as const),
    ['Lines', typeof lines === 'string' ? lines.replace(/./, (first) => first.toUpperCase()) : String(lines.length)],
    ...(typeof lines === 'string' ? [] : lines).map((line, index) => [`Line ${index + 1}`, line.join(' ')] as const),
    ...leavesOf(rules)
      .filter(([path, value]) => value !== undefined && !fields.some((field) => startsWith(path, field.path)))
      .map(([path, value]) => [pathLabel(path), canonicalJson([value]).slice(1, -1)] as const),
  ]);
}

const [LONGEST_SHOWN, SHOWN_BEFORE_CHANGE] = [80, 20];

/** A long value is cut down to the part where it begins to differ. */
function inShort(value = '', other = ''): string {
  if (value.length <= LONGEST_SHOWN) return value || 'None';
  let same = 0;
  while (same < value.length && value[same] === other[same]) same++;
  const start = Math.max(0, same - SHOWN_BEFORE_CHANGE);
  const end = start + LONGEST_SHOWN;
  return `${start > 0 ? '…' : ''}${value.slice(start, end)}${end < value.length ? '…' : ''}`;
}

export function changesBetween(before: Offer, after: Offer): Change[] {
  const [from, to] = [settingsOf(before), settingsOf(after)];
  const settings = [...new Set([...from.keys(), ...to.keys()])]
    .filter((label) => (from.get(label) ?? '') !== (to.get(label) ?? ''))
    .map((label) => ({
      label,
      before: inShort(from.get(label), to.get(label)),
      after: inShort(to.get(label), from.get(label)),
    }));
  const strips = (name: string, old: string[][] = [], now: string[][] = []) =>
    (old.length > now.length ? old : now).flatMap((_, reel) =>
      stripChanges(`${name} ${reel + 1}`, old[reel], now[reel]),
    );
  return [
    ...settings,
    ...strips('Reel', before.definition.reels, after.definition.reels),
    ...strips('Free spin reel', before.definition.freeSpins?.reels, after.definition.freeSpins?.reels),
  ];
}
