import { counted } from '../../../../domain/counted.ts';
import type { SlotDefinition } from '../../../../domain/games/slot/definition.ts';
import type { Change } from '../changes.tsx';
import { leavesOf } from './other-rules.ts';
import { draftOf, FIELD_PATHS, LABELS, SYMBOL_COLUMNS, SYMBOL_LABELS } from './slot-draft.ts';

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

/** Every setting but the strips, in words, by its label. */
function settingsOf({ open, definition }: Offer): Map<string, string> {
  const { fields, symbols, rest = '{}' } = draftOf(definition);
  if (fields['wild.expands'] === 'no') fields['wild.expands'] = '';
  const { lines } = definition;
  return new Map([
    ['Open', open ? 'Yes' : 'No'],
    ...FIELD_PATHS.filter((path) => !/reels|lines/.test(path)).map((path) => [LABELS[path], fields[path]] as const),
    ['Symbols', symbols.map(({ id }) => id).join(' ')],
    ...symbols.flatMap((symbol) =>
      SYMBOL_COLUMNS.filter((column) => column !== 'id').map(
        (column) => [`${SYMBOL_LABELS[column]} of ${symbol.id}`, symbol[column]] as const,
      ),
    ),
    ['Lines', typeof lines === 'string' ? lines.replace(/./, (first) => first.toUpperCase()) : String(lines.length)],
    ...(typeof lines === 'string' ? [] : lines).map((line, index) => [`Line ${index + 1}`, line.join(' ')] as const),
    ...leavesOf(JSON.parse(rest)),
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
