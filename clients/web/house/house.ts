/** What every screen knows: who is signed in, whose player is on show, and the rules in force. It is kept current. */
import { createContext } from 'preact';
import { useContext, useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { hasRole, holds, type Role } from '../../../api/access.ts';
import { type Games, Played, type PlayerAnswer } from '../../../api/answers/shapes.ts';
import { chooseOwnSeed, signedReceiptOf } from '../../../api/client/client.ts';
import type { CallOptions } from '../../../api/client/methods.ts';
import { wasSeedRenewed } from '../../../api/client/seed-renewal.ts';
import type { StandardGame } from '../../../domain/games/names.ts';
import type { Profile } from '../../../domain/profiles.ts';
import { accountPlayerId } from '../../../domain/streams.ts';
import { useKept } from '../parts/kept.ts';
import { SLOW_MS, useLiveLoad } from '../parts/loading.tsx';
import { usePath } from '../parts/use-path.ts';
import { listResult } from './booth-results.ts';
import { useErasures } from './erasures.ts';
import { type FirstRead, playerChosenBy } from './first-read.ts';
import { knownKeys, learnKeys } from './known-keys.ts';
import { type CommandAnswer, openOutbox, type Pending } from './outbox.ts';
import { named, useProfile } from './profile.ts';
import { keepReceipt } from './receipts.ts';
import { countSpins } from './sitting.ts';

export type House = ReturnType<typeof useHouseState>;

/** What `Notices` has to tell, until it is dismissed. */
interface News {
  /** The outcome of a command whose screen had gone. It goes with the next command or screen. */
  late?: { outcome: CommandAnswer | Error; toldOn: string };
  /** The answers to commands that had been given up for lost. */
  arrivals?: CommandAnswer[];
  /** A new client seed was chosen before a spin on this screen. */
  hasNewSeed?: boolean;
}

/** A deploy can change which games the house has, and their odds, under the same revision of the rules. */
function isNewer(now: Games, shown: Games): boolean {
  const deployed = ({ without, studioGames, odds }: Games) => JSON.stringify([without, studioGames, odds]);
  return now.revision === shown.revision ? deployed(now) !== deployed(shown) : now.revision > shown.revision;
}

export function useHouseState(firstRead: FirstRead) {
  const { subject, roles } = firstRead.me;
  const [me, setMe] = useState(firstRead.me);
  const [games, setGames] = useState(firstRead.games);
  const [player, setPlayer] = useState(firstRead.player);
  const [held, setHeld] = useState<{ player: PlayerAnswer | null } | null>(null);
  const [pending, setPending] = useState<Pending | null>(null);
  const [news, setNews] = useState<News>({});
  const [lastSpin, setLastSpin] = useKept(`last spin of ${subject}`, Played);
  const { profile, seenProfile } = useProfile(firstRead.client, player?.id, games.rules.privateNames === true);
  const { unlessErased, readErasures } = useErasures(firstRead.client);
  const figures = held && held.player?.id === player?.id ? held.player : player;
  const shownProfile = player && !player.profileErased ? unlessErased({ id: player.id, profile }).profile : null;
  const onShow = useMemo(
    () => figures && named(figures, shownProfile),
    [figures, shownProfile?.displayName, shownProfile?.ref],
  );
  // The outbox keeps the functions of the first render, so they read the player and the last spin from here.
  const [latest, spunLast] = [useRef(player), useRef(lastSpin?.player)];
  [latest.current, spunLast.current] = [player, lastSpin?.player];

  const dismiss = (kind: keyof News) => setNews((told) => ({ ...told, [kind]: undefined }));
  const seenGames = (now: Games) => setGames((shown) => (isNewer(now, shown) ? now : shown));
  const seen = (now: PlayerAnswer) =>
    setPlayer((shown) => (shown?.id === now.id && now.version > shown.version ? now : shown));

  function choose(chosen: PlayerAnswer | null, itsProfile?: Profile | null): void {
    if (chosen && itsProfile !== undefined) seenProfile(chosen.id, itsProfile);
    playerChosenBy(me).write({ id: chosen?.id ?? null });
    if (chosen?.id === accountPlayerId(subject)) setMe({ ...me, playerId: chosen.id });
    setPlayer((shown) => (chosen && shown?.id === chosen.id && shown.version > chosen.version ? shown : chosen));
  }

  async function refresh(options: CallOptions): Promise<void> {
    const { client } = firstRead;
    async function readPlayer(): Promise<void> {
      if (latest.current) return seen(await client.getPlayer({ id: latest.current.id }, options));
      // The account may have enrolled in another tab.
      const id = roles.length === 0 && (await client.getMe({}, options)).playerId;
      if (id) choose(await client.getPlayer({ id }, options));
    }
    await Promise.all([client.getGames({}, options).then(seenGames), readPlayer()]);
  }

  const outbox = useMemo(
    () =>
      openOutbox(firstRead.client, subject, {
        onPending(now) {
          setPending(now);
          // After a reload, the page sets a new player's seed by itself. That must not clear the notice of their joining.
          if (now && now.command.name !== 'rotateSeed') dismiss('late');
        },
        onAnswer(answer, isLate) {
          if (isLate) setNews((told) => ({ ...told, arrivals: [...(told.arrivals ?? []), answer] }));
          const { signed } = keepReceipt(answer.receipt, signedReceiptOf(answer));
          if (signed && !knownKeys().some(({ id }) => id === signed.keyId)) void learnKeys(firstRead.client);
          if ('rules' in answer) seenGames(answer);
          if (!('player' in answer)) return;
          // Whatever added the player has ended, so it did not choose their seed.
          if (isLate && answer.events[0]?.type === 'PlayerAdded')
            void chooseOwnSeed(firstRead.client, answer.player.id).catch(() => {});
          if (wasSeedRenewed(answer)) setNews((told) => ({ ...told, hasNewSeed: true }));
          listResult(subject, answer);
          countSpins(answer, Date.now());
          // A late spin takes the place of no newer result, and of none of another player's.
          const { id, version } = answer.player;
          const isNewest =
            id === latest.current?.id && !(spunLast.current?.id === id && spunLast.current.version > version);
          if (answer.events[0]?.type === 'Spun' && (!isLate || isNewest)) setLastSpin(answer);
          seen(answer.player);
        },
        onRefusal: () => refresh({ signal: AbortSignal.timeout(SLOW_MS) }).catch(() => {}),
        onLateOutcome: (outcome) => setNews((told) => ({ ...told, late: { outcome, toldOn: location.hash } })),
      }),
    [firstRead],
  );

  useLayoutEffect(() => {
    void outbox.resume().then(async (answer) => {
      if (!answer || !('player' in answer) || answer.events[0]?.type !== 'PlayerAdded') return;
      choose((await chooseOwnSeed(outbox.client, answer.player.id).catch(() => answer)).player);
    });
    return outbox.close;
  }, [outbox]);

  useEffect(() => void learnKeys(firstRead.client), [firstRead]);

  const freshness = useLiveLoad(async (call) => {
    const isStaff = hasRole(me, 'attendant') || hasRole(me, 'auditor');
    await Promise.all([refresh(call), outbox.findLateArrivals(call), isStaff && readErasures(call)]);
  }, []);
  const path = usePath().join('/');
  useEffect(
    () => () => {
      freshness.reload();
      // This runs a moment after the address changed, and an outcome that came in between belongs to the new screen.
      setNews(({ late, arrivals }) => ({ arrivals, late: late?.toldOn === location.hash ? late : undefined }));
    },
    [path],
  );

  return {
    client: outbox.client,
    me,
    games,
    player: onShow,
    /** The repeated read of the rules and the player. It has a problem when they may be out of date. */
    freshness,
    pending,
    news,
    dismiss,
    /** The answer to this tab's last spin. It outlives a reload. */
    lastSpin: held ? null : lastSpin,
    forgetLastSpin: () => setLastSpin(null),
    may: (role: Role) => hasRole(me, role),
    /** False for a game that the house leaves out. Show its figures then only if they are not zero. */
    offers: (game: StandardGame) => !games.without?.includes(game),
    /** Whether the person signed in may play for this player. */
    holds: ({ id }: PlayerAnswer) => holds(me, id),
    unlessErased,
    /** Give the profile if it is at hand, or the made-up name shows until it is read. */
    choose,
    /** Takes note of a newer state of the player on show. An older one changes nothing. */
    seen,
    seenProfile,
    /** Shows the player as they are now until `show` is over, so that the meters do not give its outcome away. */
    async withFiguresHeld<Value>(show: () => Promise<Value>): Promise<Value> {
      const mine = { player: latest.current };
      setHeld(mine);
      return show().finally(() => setHeld((now) => (now === mine ? null : now)));
    },
  };
}

export const HouseContext = createContext<House | null>(null);

export function useHouse(): House {
  const house = useContext(HouseContext);
  if (!house) throw new Error('This screen needs someone to be signed in.');
  return house;
}
