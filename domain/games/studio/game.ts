/** Makes a `Game`, like the built-in ones, out of a studio's definition. */

import * as z from 'zod';
import { replayDraw } from '../../core/draws.ts';
import { canonicalJson } from '../../core/hash.ts';
import { fieldErrors, pathText } from '../../field-errors.ts';
import { asStored, freeze, notJsonIn } from '../../json.ts';
import { InvalidField } from '../../refusals.ts';
import type { Bet, Game, GameSettings } from '../game.ts';
import type { GameDefinition } from './definition.ts';
import { type ChoiceOdds, choiceOdds, payoutOfBet } from './odds.ts';
import { faultFrom, GameFault, type Given, MAX_WIN_CENTS, record } from './play.ts';

/** What a play adds to its `Spun` event. */
export interface StudioFields {
  choice: unknown;
  draws: number[];
  outcome: unknown;
}

/** Its methods throw a `GameFault` if the studio's code fails. */
export interface StudioGame extends Game<GameSettings, StudioFields, ChoiceOdds[]> {
  definition: GameDefinition;
  /** What is wrong with a section of the rules, if anything. The field is named from within the section. */
  refuseSettings(section: GameSettings): InvalidField | null;
}

/** For all of a game's choices, and well within a function's timeout. The grace keeps a pause from cutting the first short. */
const [ODDS_MS, GRACE_MS] = [8000, 1000];

export function studioGame(definition: GameDefinition): StudioGame {
  const {
    stakesCents,
    choices = [undefined],
    choice: choiceSchema,
    settings: settingsSchema = z.object({}),
  } = definition;
  const smallest = Math.min(...stakesCents);
  const parsed = new WeakMap<GameSettings, unknown>();
  /** Rules are previewed, checked and then answered with, and the odds are the same each time. */
  let lastOdds: { key: string; odds: ChoiceOdds[] } | undefined;

  function settingsIn(section: GameSettings): unknown {
    if (!parsed.has(section)) {
      const { open: _, ...own } = section;
      parsed.set(section, parse(settingsSchema, own, []));
    }
    return parsed.get(section);
  }

  function given(section: GameSettings, { stake, choice }: Bet): Given {
    const settings = settingsIn(section);
    if (settings instanceof InvalidField)
      throw new GameFault(`does not take its settings in the rules: ${settings.detail.slice(0, -1)}`);
    // An event has null for a choice that was left out, and `play` gets what the schema makes of that.
    const absent = choice === null ? choiceSchema?.safeParse(undefined) : undefined;
    return { settings, choice: absent?.success ? absent.data : choice, stakeCents: stake };
  }

  /** The choice is stored as its schema gives it back, and the verifier sends that through the schema again. */
  function choiceIn(sent: unknown): unknown {
    if (!choiceSchema) return null;
    const choice = parse(choiceSchema, sent, ['choice']);
    if (choice instanceof InvalidField) return choice;
    if (canonicalJson([parse(choiceSchema, choice, ['choice'])]) === canonicalJson([choice])) return choice;
    throw new GameFault(
      'has a schema that changes a choice which it has already accepted. Move the transform into play',
    );
  }

  function oddsOfChoice(section: GameSettings, sent: unknown, timeUsed: () => number): ChoiceOdds {
    const choice = choiceIn(sent);
    if (choice instanceof InvalidField)
      throw new GameFault(`does not take one of its own choices: ${choice.detail.slice(0, -1)}`);
    return choiceOdds(
      choice,
      payoutOfBet(definition, given(section, { stake: smallest, choice }), 1 / choices.length, timeUsed),
    );
  }

  return {
    definition,
    purse: 'wallet',
    takes: choiceSchema && ['choice'],
    refuseSettings(section) {
      const settings = settingsIn(section);
      return settings instanceof InvalidField ? settings : null;
    },
    bet(_, { stakeCents = smallest, choice: sent }) {
      if (!stakesCents.includes(stakeCents))
        return new InvalidField('stakeCents', `must be one of ${stakesCents.join(', ')}`);
      const choice = choiceIn(sent);
      return choice instanceof InvalidField ? choice : { stake: stakeCents, choice };
    },
    topWin: () => MAX_WIN_CENTS,
    play: (draw, section, bet) => record(definition, given(section, bet), draw),
    replay: ({ draws }) => replayDraw(draws),
    odds(section, { nowMs = () => 0 }) {
      const key = canonicalJson({ ...section, open: true });
      if (lastOdds?.key === key) return lastOdds.odds;
      const [startMs, msEach] = [nowMs() + GRACE_MS, ODDS_MS / choices.length];
      const odds = choices.map((sent, index) =>
        oddsOfChoice(section, sent, () => (nowMs() - startMs) / msEach - index),
      );
      lastOdds = { key, odds };
      return lastOdds.odds;
    },
    payout: (section, bet, effort) => payoutOfBet(definition, given(section, bet), effort),
  };
}

/** The path of the first field that a schema dropped. A misspelt field is refused, as everywhere in the API. */
function droppedIn(sent: unknown, parsed: unknown): string[] | null {
  if (!sent || !parsed || typeof sent !== 'object' || typeof parsed !== 'object') return null;
  for (const [key, value] of Object.entries(sent)) {
    const below = Object.hasOwn(parsed, key) ? droppedIn(value, Object(parsed)[key]) : [];
    if (below) return [key, ...below];
  }
  return null;
}

/** Frozen and in a commit's order of keys, so that `play` sees just what it will see when it is verified. */
function parse(schema: z.ZodType, value: unknown, path: string[]): unknown {
  const sent = asStored(value);
  let result: z.ZodSafeParseResult<unknown>;
  try {
    // An event has null for a choice that was left out, so the two must mean the same.
    const absent = value == null ? schema.safeParse(undefined) : null;
    result = absent?.success ? absent : schema.safeParse(sent);
  } catch (cause) {
    throw faultFrom(cause);
  }
  const [fault] = result.error ? fieldErrors(result.error, value) : [];
  if (fault) return new InvalidField([...path, fault.path].filter(Boolean).join('.'), fault.message);
  const { data = null } = result;
  const dropped = droppedIn(sent, data);
  if (dropped) return new InvalidField(pathText([...path, ...dropped]), 'is not a known field');
  const found = notJsonIn(data);
  if (found) throw new GameFault(`has a schema that gives ${found}, and only JSON can be stored`);
  return freeze(asStored(data));
}
