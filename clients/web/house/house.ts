/** What every screen knows: who is signed in, whose player is on show, and the rules in force. */
import { createContext } from 'preact';
import { useContext, useMemo, useState } from 'preact/hooks';
import * as z from 'zod';
import { hasRole, type Role } from '../../../api/access.ts';
import type { Games, Me, PlayerView } from '../../../api/answers.ts';
import type { Client } from '../../../api/client.ts';
import { ApiError } from '../../../api/client-errors.ts';
import { accountPlayerId } from '../../../domain/streams.ts';
import { listResult } from '../booth/results.ts';
import { type CommandAnswer, type Doubt, openJournal } from './journal.ts';
import { kept } from './kept.ts';
import { keepReceipt } from './receipts.ts';

export interface Arrival {
  client: Client;
  me: Me;
  games: Games;
  player: PlayerView | null;
}

export interface House extends Arrival {
  doubt: Doubt | null;
  resume(): Promise<CommandAnswer | null>;
  may(role: Role): boolean;
  /** Whether the person signed in may play for this player. */
  holds(player: PlayerView): boolean;
  choose(player: PlayerView | null): void;
  /** Takes note of a newer state of the player on show. A replay's older one changes nothing. */
  seen(player: PlayerView): void;
  refresh(): Promise<void>;
}

const chosenBy = (me: Me) => kept('tab', `player chosen by ${me.subject}`, z.object({ id: z.string().nullable() }));

export async function arrive(client: Client): Promise<Arrival> {
  const [me, games] = await Promise.all([client.getMe(), client.getGames()]);
  const { id } = (me.roles.length > 0 && chosenBy(me).read()) || { id: me.playerId };
  const player = await (id === null ? null : client.getPlayer({ id }).catch(nullIfNotFound));
  return { client, me, games, player };
}

function nullIfNotFound(error: unknown): null {
  if (error instanceof ApiError && error.code === 'not_found') return null;
  throw error;
}

export function useHouseState(arrival: Arrival): House {
  const [me, setMe] = useState(arrival.me);
  const [games, setGames] = useState(arrival.games);
  const [player, setPlayer] = useState(arrival.player);
  const [doubt, onDoubt] = useState<Doubt | null>(null);

  const seen = (now: PlayerView) =>
    setPlayer((shown) => (shown?.id === now.id && now.version > shown.version ? now : shown));
  const seenGames = (now: Games) => setGames((shown) => (now.revision > shown.revision ? now : shown));

  function onAnswer(answer: CommandAnswer): void {
    keepReceipt(answer.receipt);
    if ('rules' in answer) seenGames(answer);
    if (!('player' in answer)) return;
    listResult(me.subject, answer);
    if (answer.player.id === accountPlayerId(me.subject)) setMe({ ...me, playerId: answer.player.id });
    // A spin's balances would give its outcome away, so they wait until the reels have stopped.
    if (answer.events[0]?.type !== 'Spun') seen(answer.player);
  }

  const { client, resume } = useMemo(() => openJournal(arrival.client, me.subject, { onAnswer, onDoubt }), [arrival]);
  return {
    client,
    me,
    games,
    player,
    doubt,
    resume,
    seen,
    may: (role) => hasRole(me, role),
    holds: ({ id, kind }) => (kind === 'account' ? id === me.playerId : hasRole(me, 'attendant')),
    choose(chosen) {
      chosenBy(me).write({ id: chosen?.id ?? null });
      setPlayer((shown) => (chosen && shown?.id === chosen.id && shown.version > chosen.version ? shown : chosen));
    },
    async refresh() {
      // What is on show stays if this fails: the next command reports the trouble, and the house has the last word.
      await Promise.allSettled([
        client.getGames().then(seenGames),
        player && client.getPlayer({ id: player.id }).then(seen),
      ]);
    },
  };
}

export const HouseContext = createContext<House | null>(null);

export function useHouse(): House {
  const house = useContext(HouseContext);
  if (!house) throw new Error('This screen needs someone to be signed in.');
  return house;
}
