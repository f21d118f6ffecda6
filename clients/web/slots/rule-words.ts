/** A slot's rules for its players: a sentence or two for each mechanic that it has. */

import { counted } from '../../../domain/counted.ts';
import { canGiveFreeSpins, compile, offersOf } from '../../../domain/games/slot/compile.ts';
import type { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { howItPays } from '../../../domain/games/slot/describe.ts';
import type { HoldAndWinField } from '../../../domain/games/slot/features/hold-and-win.ts';
import { compileTumble, MAX_TUMBLES } from '../../../domain/games/slot/features/tumble.ts';
import { wildsIn } from '../../../domain/games/slot/features/wilds.ts';
import { type MaybeDrawn, valuesOf } from '../../../domain/games/slot/fields.ts';
import { freeSpinRules, type SpinRules } from '../../../domain/games/slot/schema.ts';
import { dollars } from '../../../domain/money.ts';
import { sum } from '../../../domain/sum.ts';
import { idName } from './symbol-face.tsx';

/** `5`, or `2 to 50` if it is drawn. */
export function rangeWords(given: MaybeDrawn<number>, words: (value: number) => string = String): string {
  const values = valuesOf(given);
  return [...new Set([Math.min(...values), Math.max(...values)])].map((value) => words(value)).join(' to ');
}

const hasFreeSpins = (definition: SlotDefinition) =>
  offersOf(compile(definition)).some(([, offer]) => canGiveFreeSpins(offer));

const anyOf = (words: string[]) => new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(new Set(words));
const multiplies = (given: MaybeDrawn<number> = 1) => valuesOf(given).some((value) => value > 1);

const DIRECTIONS = {
  left: 'from the left. Every line is played, and each pays its best win.',
  both: 'from the left or the right. Every line is played, and pays its best win from each end, or only the higher if one covers every reel.',
  adjacent: 'on neighbouring reels, starting on any. Every line is played, and each pays its best win.',
};

const COMBINED = {
  greatest: 'Of several wilds in one win, the greatest multiplier counts.',
  multiply: 'The multipliers of several wilds in one win multiply each other.',
  add: 'The multipliers above 1 of several wilds in one win are added up.',
};

function payingWords(rules: SpinRules): string {
  const { lines, direction = 'left' } = rules;
  if (Array.isArray(lines)) return `A symbol wins along a line, ${DIRECTIONS[direction]}`;
  if (lines === 'anywhere') return 'A symbol wins by how many of it the window shows, wherever they are.';
  if (lines === 'clusters')
    return 'A symbol wins by the size of each cluster of it, joined side to side or top to bottom.';
  const ways = howItPays(rules).replace(/^\d/, 'the $&');
  return `A symbol wins on neighbouring reels from the left, in any row. Each of ${ways} pays.`;
}

function tumbleWords(tumble: NonNullable<SpinRules['tumble']>): string {
  const { multipliers, step } = compileTumble(tumble);
  const falls = `Winning symbols vanish and others fall in, which may win again, up to ${MAX_TUMBLES} times.`;
  if (step === 0 && multipliers.every((value) => value === 1)) return falls;
  const then = step > 0 ? `${step} more each time` : `${multipliers.at(-1)} each time`;
  return `${falls} Winning windows are multiplied in turn by ${multipliers.join(', ')}, and then by ${then}.`;
}

const chanceWords = (weight: number, pairs: [number, number][]) =>
  `1 in ${(sum(pairs.map(([, its]) => its)) / weight).toLocaleString('en-US', { maximumSignificantDigits: 3 })}`;

/** Each entry of a scatter that is drawn, with the chance of every prize. */
function wheelsOf(definition: SlotDefinition, { scatters = {} }: SpinRules, money: (coins: number) => string) {
  const spins = (count: number) => counted(count, 'free spin');
  return Object.entries(scatters).flatMap(([id, { pays = {}, freeSpins = {} }]) =>
    [pays, freeSpins].flatMap((table) =>
      Object.entries(table).flatMap(([count, entry]): Rule[] => {
        if (!Array.isArray(entry)) return [];
        const prizes = entry.map(
          ([prize, weight]) => `${(table === pays ? money : spins)(prize)} (${chanceWords(weight, entry)})`,
        );
        return [[`Wheel for ${count} × ${idName(definition, id)}`, `It gives ${anyOf(prizes)}.`]];
      }),
    ),
  );
}

function jackpotWords({ theme }: SlotDefinition, held: HoldAndWinField, money: (coins: number) => string): string {
  const pairs: [number, number][] = Array.isArray(held.coins) ? held.coins : [[held.coins, 1]];
  const sentences = (theme?.jackpots ?? []).flatMap(({ name, coins }) => {
    const weight = sum(pairs.map(([prize, its]) => (prize === coins ? its : 0)));
    const ways = [
      weight > 0 && `on ${chanceWords(weight, pairs)} held symbols`,
      held.fullCoins === coins && 'for a full window',
    ];
    return ways.some(Boolean) ? `${name} is ${money(coins)}, ${ways.filter(Boolean).join(' and ')}.` : [];
  });
  return sentences.join(' ');
}

/** A paragraph of the pay table. */
type Rule = [title: string, words: string];

/** The words are missing where the slot has no such mechanic. */
type MaybeRule = [title: string, words: string | false | undefined];

const applying = (rules: MaybeRule[]) => rules.filter((rule): rule is Rule => Boolean(rule[1]));

function mechanicsOf(definition: SlotDefinition, rules: SpinRules, coinCents: number, isFree: boolean): Rule[] {
  const { rows, pays, scatters = {}, multiplier = 1, mystery, tumble, booster, holdAndWin: held } = rules;
  const name = (id: string) => idName(definition, id);
  const money = (coins: number) => dollars(coins * coinCents);
  const wilds = wildsIn(rules.wild);
  const scatterIds = Object.keys(scatters).sort();
  const tumbling = scatterIds.filter((id) => tumble && scatters[id]?.tumbles).map(name);
  const sticky = wilds.filter((wild) => isFree && wild.sticky).map(({ symbol }) => name(symbol));
  const unpaid = [booster, held].flatMap((role) => (role && !Object.hasOwn(pays, role.symbol) ? role.symbol : []));
  const isDrawn = Array.isArray(rows) && rows.some((height) => new Set(valuesOf(height)).size > 1);
  const scattersPay = scatterIds.some((id) => scatters[id]?.pays && !scatters[id].tumbles);
  const vanishing =
    tumbling.length > 0 ? `, but ${anyOf(tumbling)} counts in every window, and vanishes when it wins` : '';
  const becomes = anyOf(valuesOf(mystery?.becomes ?? []).map(name));
  const eachSpin = Array.isArray(multiplier) ? ', drawn for each spin' : '';
  const hasWildTimes = wilds.some((wild) => multiplies(wild.multiplier));

  return applying([
    ['Wins', payingWords(rules)],
    ['Changing reels', isDrawn && 'A reel’s height may change from spin to spin.'],
    ...wilds.map(({ symbol, multiplier = 1, expands, except = [] }): Rule => {
      const others = [...(scatterIds.length > 0 ? ['a scatter'] : []), ...[...unpaid, ...except].map(name)];
      const but = others.length > 0 ? ` but ${anyOf(others)}` : '';
      const times = multiplies(multiplier) ? `, and then multiplies the win by ${rangeWords(multiplier)}` : '';
      const fills = expands ? ' It fills the reel that it lands on.' : '';
      return [`Wild ${name(symbol)}`, `${name(symbol)} stands for any symbol${but}${times}.${fills}`];
    }),
    ['Wild multipliers', hasWildTimes && COMBINED[rules.wildMultipliers ?? 'greatest']],
    ['Sticky wilds', sticky.length > 0 && `Each ${anyOf(sticky)} stays in place for the free spins that remain.`],
    ['Mystery symbol', mystery && `In a spin, every ${name(mystery.symbol)} becomes the same symbol: ${becomes}.`],
    ['Tumbles', tumble && tumbleWords(tumble)],
    ['Running multiplier', isFree && tumble?.carries && 'The count of winning windows carries on from spin to spin.'],
    ['Scatters', scatterIds.length > 0 && `Scatters count anywhere${tumble ? ' in the last window' : ''}${vanishing}.`],
    ...wheelsOf(definition, rules, money),
    [
      'Boosters',
      booster &&
        `Each ${name(booster.symbol)} shows a multiplier of ${rangeWords(booster.multiplier)}. Those in a spin’s last window ${isFree && booster.carries ? 'join a total that lasts through the free spins, if the spin has won, and that total multiplies' : 'are added up, and multiply'} its wins${scattersPay ? ', but not what scatters pay at its end' : ''}.`,
    ],
    ['Multiplier', multiplies(multiplier) && `Wins are multiplied by ${rangeWords(multiplier)}${eachSpin}.`],
    [
      'Hold and win',
      held &&
        `With ${held.trigger} or more ${name(held.symbol)}, they are held for ${counted(held.respins, 'respin')}, and each new one is held and restarts that count. In a respin, each free cell’s chance of one is ${held.chance.join(' in ')}. Each pays ${rangeWords(held.coins, money)}, never multiplied${held.fullCoins ? `, and a full window adds ${money(held.fullCoins)}` : ''}.`,
    ],
    ['Jackpots', held && jackpotWords(definition, held, money)],
  ]);
}

/** Those of the paid spin, and where the free spins differ. `free` is empty if the game has none. */
export function ruleWords(definition: SlotDefinition, coinCents: number): { paid: Rule[]; free: Rule[] } {
  const { maxWinCoins, freeSpins: { special, reels } = {} } = definition;
  const paid = mechanicsOf(definition, definition, coinCents, false);
  const free = mechanicsOf(definition, freeSpinRules(definition), coinCents, true);
  const specials = anyOf(valuesOf(special ?? []).map((id) => idName(definition, id)));
  const gone = paid.map(([title]) => title).filter((title) => !free.some(([its]) => its === title));
  const most = counted(compile(definition).mostFreeSpins, 'spin');
  const maxWin = maxWinCoins !== undefined && dollars(maxWinCoins * coinCents);
  const inFreeSpins = applying([
    ['Free spins', `They go on to ${most} a round at most${reels ? ', on reels of their own' : ''}.`],
    ...free.filter(([, words]) => !paid.some(([, its]) => its === words)),
    [
      'Special symbol',
      special &&
        `One symbol is special throughout: ${specials}. It also pays once for each line, by how many reels show it, side by side or not.`,
    ],
    ['Not in free spins', gone.length > 0 && `${gone.join(', ')}.`],
  ]);
  return {
    paid: applying([
      ...paid,
      ['Maximum win', maxWin && `A round ends once it has won ${maxWin}, and pays no more than that.`],
    ]),
    free: hasFreeSpins(definition) ? inFreeSpins : [],
  };
}

/** A few words for the screen that opens the free spins. */
export function freeSpinHighlights(definition: SlotDefinition): string[] {
  const { multiplier = 1, wild, tumble, booster } = freeSpinRules(definition);
  return [
    multiplies(multiplier) && `Wins × ${rangeWords(multiplier)}`,
    wildsIn(wild).some(({ sticky }) => sticky) && 'Wilds stay in place',
    wildsIn(wild).some(({ expands }) => expands) && 'Wilds fill their reels',
    tumble?.carries && 'The multiplier never starts again',
    booster?.carries && 'Boosters add up',
  ].filter((words) => typeof words === 'string');
}
