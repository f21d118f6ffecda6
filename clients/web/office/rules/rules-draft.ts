/** The rules as a form holds them: text under each field's path, which may not make sense yet. */

import type { Games } from '../../../../api/answers/shapes.ts';
import { newNamesakes } from '../../../../domain/booth/prize-names.ts';
import { PRIZES, type WinsNeeded, winsNeededOf } from '../../../../domain/booth/scoring.ts';
import { fieldErrors } from '../../../../domain/field-errors.ts';
import { returnText } from '../../../../domain/games/distribution.ts';
import type { StudioGameName } from '../../../../domain/games/names.ts';
import { studioLossWarning, studioOddsIn } from '../../../../domain/games/odds-sheet.ts';
import { asStored, notJsonIn } from '../../../../domain/json.ts';
import { dollars } from '../../../../domain/money.ts';
import { prizeName, type Rules, studioGamesIn } from '../../../../domain/rules/document.ts';
import { NewRules } from '../../../../domain/rules/new-rules.ts';
import { CLASSIC_AWARDS } from '../../classic/pay-table.tsx';
import { typedCents, wholeNumberIn } from '../../parts/typed.ts';
import type { Change } from '../changes.tsx';
import { valueAt } from '../slots/json/values.ts';

const countOrNull = (typed: string) => (typed.trim() === '' ? null : wholeNumberIn(typed));

/** How each kind of field is read, and which keyboard a phone offers for it. */
export const KINDS: Record<RuleField['kind'], { keys?: 'decimal' | 'numeric'; read(typed: string): unknown }> = {
  switch: { read: (typed) => typed === 'true' },
  money: { keys: 'decimal', read: (typed) => typedCents(typed, { least: 0 }) },
  ceiling: { keys: 'decimal', read: (typed) => typedCents(typed, { most: Number.MAX_SAFE_INTEGER }) },
  count: { keys: 'numeric', read: wholeNumberIn },
  limit: { keys: 'numeric', read: countOrNull },
  wins: { keys: 'numeric', read: countOrNull },
  text: { read: (typed) => typed.trim() },
  json: { read: settingsIn },
};

export interface RuleField {
  path: string;
  label: string;
  kind: 'switch' | 'money' | 'ceiling' | 'count' | 'limit' | 'wins' | 'text' | 'json';
  hint?: string;
  /** Left out of the document while it is empty, off or zero, so that publishing adds no setting that nobody chose. */
  isOptional?: boolean;
}

const winsPath = (index: number) => `prize.winsNeeded.${index}`;

const TIME_ZONE: RuleField = { path: 'prize.timeZone', label: 'Time zone', kind: 'text' };

const RULE_FIELDS = {
  house: [
    { path: 'startingCents', label: 'Starting money', kind: 'money', hint: 'For players added later' },
    { path: 'dailyBonusCents', label: 'Daily bonus', kind: 'money', hint: 'Empty for no bonus', isOptional: true },
    { path: 'maxStakeCents', label: 'Highest stake', kind: 'ceiling', hint: 'Empty for no limit', isOptional: true },
    { path: 'privateNames', label: "Keep new players' names out of the history", kind: 'switch', isOptional: true },
  ],
  bandit: [
    { path: 'bandit.open', label: 'Bandit is open', kind: 'switch' },
    { path: 'bandit.pairPays', label: 'A pair pays, in bets', kind: 'count' },
    { path: 'bandit.triplePays', label: 'A triple pays, in bets', kind: 'count' },
  ],
  classic: [
    { path: 'classic.open', label: 'Classic is open', kind: 'switch' },
    { path: 'classic.machines', label: 'Machines', kind: 'count' },
    ...CLASSIC_AWARDS.map(
      ({ award, name }): RuleField => ({ path: `classic.pays.${award}Cents`, label: name, kind: 'money' }),
    ),
  ],
  prize: [
    { path: 'prize.open', label: 'The prize booth is open', kind: 'switch' },
    { path: 'prize.minGames', label: 'Shortest turn', kind: 'count' },
    { path: 'prize.maxGames', label: 'Longest turn', kind: 'count' },
    { path: 'prize.turnsPerDay', label: 'Turns a day', kind: 'limit', hint: 'Empty for no limit' },
    TIME_ZONE,
    ...PRIZES.flatMap((prize, index): RuleField[] => [
      { path: `prize.names.${index}`, label: `Prize ${prize}`, kind: 'text' },
      { path: winsPath(index), label: `Wins for prize ${prize}`, kind: 'wins', hint: 'Empty to withdraw it' },
    ]),
  ],
} satisfies Record<string, RuleField[]>;

const ALL_FIELDS: RuleField[] = Object.values(RULE_FIELDS).flat();

/** The fields by section. The time zone is the whole house's, so it stays when the booth is left out. */
export function fieldsWithout(without: string[] = []): Partial<Record<keyof typeof RULE_FIELDS, RuleField[]>> {
  const sections = { ...RULE_FIELDS, house: [...(without.includes('prize') ? [TIME_ZONE] : []), ...RULE_FIELDS.house] };
  return Object.fromEntries(Object.entries(sections).filter(([game]) => !without.includes(game)));
}

/** A studio's names have dots, so a slash keeps these paths apart from all others. */
export const studioFields = (name: string): [RuleField, RuleField] => [
  { path: `${name}/open`, label: `${name} is open`, kind: 'switch' },
  { path: `${name}/settings`, label: `Settings of ${name}`, kind: 'json', hint: 'JSON. Publishing checks them first.' },
];

type Draft = Record<string, string>;

/** A copy in which `winsNeeded` is written out even if it is the default. */
const spelledOut = (rules: Rules): Rules =>
  structuredClone({ ...rules, prize: { ...rules.prize, winsNeeded: [...winsNeededOf(rules.prize)] } });

export const winsDraft = (winsNeeded: WinsNeeded): Draft =>
  Object.fromEntries(winsNeeded.map((wins, index) => [winsPath(index), String(wins ?? '')]));

/** A studio's game that has no section reads as closed, with no settings. */
export function draftOf(rules: Rules, studioGames: StudioGameName[] = []): Draft {
  const document = spelledOut(rules);
  const studio = studioGames.flatMap((name) => {
    const { open = false, ...settings } = rules[name] ?? {};
    return studioFields(name).map(({ path, kind }) => [
      path,
      JSON.stringify(kind === 'json' ? asStored(settings) : open, null, 2),
    ]);
  });
  return Object.fromEntries(
    ALL_FIELDS.map(({ path, kind, isOptional }) => {
      const value = valueAt(document, path.split('.'));
      if (isOptional && !value) return [path, ''];
      return [path, kind === 'money' || kind === 'ceiling' ? dollars(Number(value)) : String(value ?? '')];
    }).concat(studio),
  );
}

export function changesBetween(before: Rules, after: Rules): Change[] {
  const names = studioGamesIn({ ...before, ...after });
  const [from, to] = [draftOf(before, names), draftOf(after, names)];
  const fields = [...ALL_FIELDS, ...names.flatMap(studioFields)];
  return fields
    .filter(({ path }) => from[path] !== to[path])
    .map(({ path, label, kind }) => {
      const nothing = kind === 'wins' ? 'Withdrawn' : 'None';
      const inWords = (text = '') => (kind === 'switch' ? (text === 'true' ? 'Yes' : 'No') : text || nothing);
      return { label, before: inWords(from[path]), after: inWords(to[path]) };
    });
}

export const choiceInWords = (choice: unknown) => (choice === null ? 'Every play' : JSON.stringify(choice));

/** The return of each money game that a change moves or a studio's that it opens, with any warning of a loss. */
export function returnChanges(inForce: Games, rules: Rules, after: Games['odds']) {
  const before = inForce.odds;
  const studio = studioOddsIn(after).flatMap(([name, odds]) => {
    const isOpening = rules[name]?.open && !inForce.rules[name]?.open;
    const each = odds.map((now, at) => ({
      label: `Return of ${name}${now.choice === null ? '' : ` on ${choiceInWords(now.choice)}`}`,
      before: before[name]?.[at] ? returnText(before[name][at]) : 'None',
      after: returnText(now),
      warning: studioLossWarning(name, odds),
    }));
    return each.filter((change) => isOpening || change.before !== change.after);
  });
  const builtIn = (['bandit', 'classic'] as const)
    .filter((game) => before[game].rtp !== after[game].rtp)
    .map((game) => ({
      label: `Return of ${game}`,
      before: `${before[game].rtpPercent.toFixed(2)}%`,
      after: `${after[game].rtpPercent.toFixed(2)}%`,
      warning: after[game].warning,
    }));
  return [...builtIn, ...studio];
}

function settingsIn(typed: string): object {
  let settings: unknown;
  try {
    settings = JSON.parse(typed.trim() || '{}');
  } catch {}
  if (settings !== Object(settings) || Array.isArray(settings) || notJsonIn(settings))
    throw new Error('This must be a JSON object, such as { "pays": 5 }.');
  if ('open' in Object(settings)) throw new Error('Leave "open" out. The switch above sets it.');
  return Object(settings);
}

/**
 * Validates with the house's own schema. `rules` is null while any field has a problem. The sections of games that the
 * house lacks stay as they are in `base`, whatever an older draft has for them.
 */
export function readDraft(
  draft: Draft,
  base: Rules,
  studioGames: StudioGameName[] = [],
  without: string[] = [],
): { rules: Rules | null; problems: Record<string, string> } {
  const document = spelledOut(base);
  const problems: Record<string, string> = {};
  for (const name of studioGames) {
    const [open, settings] = studioFields(name);
    try {
      const section = { ...settingsIn(draft[settings.path] ?? ''), open: draft[open.path] === 'true' };
      if (base[name] || section.open || Object.keys(section).length > 1) document[name] = section;
    } catch (error) {
      problems[settings.path] = (error as Error).message;
    }
  }
  for (const field of Object.values(fieldsWithout(without)).flat()) {
    const keys = field.path.split('.');
    const [parent, key] = [Object(valueAt(document, keys.slice(0, -1))), keys.at(-1) ?? ''];
    try {
      const typed = draft[field.path] ?? '';
      parent[key] = field.isOptional && typed.trim() === '' ? undefined : KINDS[field.kind].read(typed);
      if (field.isOptional && !parent[key]) delete parent[key];
    } catch (error) {
      problems[field.path] = (error as Error).message;
    }
  }
  const winsNeeded = winsNeededOf(document.prize);
  // The form spells the default out, which is no change to publish.
  if (String(winsNeeded) === String(PRIZES)) delete document.prize.winsNeeded;
  const parsed = NewRules.safeParse(document);
  for (const { path, message } of parsed.error ? fieldErrors(parsed.error, document) : []) {
    if (path === 'prize.winsNeeded') problems[winsPath(firstNotRising(winsNeeded))] ??= NOT_RISING;
    else problems[path] ??= inFormWords(path, message);
  }
  for (const { prize, other } of newNamesakes(base, document)) {
    const [renamed, namesake] = prizeName(prize, base) === prizeName(prize, document) ? [other, prize] : [prize, other];
    problems[`prize.names.${renamed - 1}`] ??= `Prize ${namesake} has this name too. Give each prize its own.`;
  }
  return { rules: Object.keys(problems).length === 0 ? (parsed.data ?? null) : null, problems };
}

const NOT_RISING = 'This must be more than every smaller prize needs.';

const firstNotRising = (winsNeeded: WinsNeeded) =>
  winsNeeded.findIndex((wins, at) => wins !== null && winsNeeded.slice(0, at).some((less) => (less ?? 0) >= wins));

/** The schema speaks of cents and of fields by their JSON names. */
function inFormWords(path: string, message: string): string {
  const words = path.endsWith('Cents')
    ? message.replace('a whole number ', '').replace(/\d+/g, (cents) => dollars(Number(cents)))
    : message.replace('minGames', 'the shortest turn');
  return `This ${words}.`;
}
