/** Statements, prizes and returns for a span of time, from an export or an archive. It adds that up; `verify` proves it. */

import { shown } from '../audit/faults.ts';
import { type FirstPass, firstPass } from '../audit/first-pass.ts';
import { UnreadableExport } from '../audit/lines.ts';
import { parseCommit } from '../audit/parse-commit.ts';
import { type History, readCommits } from '../audit/read-history.ts';
import { playerReplay } from '../audit/replays.ts';
import { countOf } from '../booth/counts.ts';
import { addWin, namedPrizes, nameOfWin, type PrizesWon } from '../booth/prizes-won.ts';
import { applyCommit } from '../core/aggregate.ts';
import { type Commit, commitOf } from '../core/commit.ts';
import { AnyEvent } from '../events.ts';
import { adoptHouse, type HouseDefinition } from '../house.ts';
import type { EventOf, PlayerEvent } from '../player/events.ts';
import { isForMoney } from '../player/spun.ts';
import { type Player, playerAggregate } from '../player/state.ts';
import { prizeName, type Rules } from '../rules/document.ts';
import { accountPlayerId, playerIdOf, playerStream } from '../streams.ts';
import { staffActionIn } from '../views/staff-actions.ts';
import { Returns } from './returns.ts';
import type { Grant, Happening, Owed, PrizeMovement, Report, Statement } from './rows.ts';
import { SummaryBuilder } from './summary.ts';

interface ReportOptions {
  /** UTC times with milliseconds: `from` is in the span and `before` is not. */
  from?: string | undefined;
  before?: string | undefined;
  /** For the summary's hours. By default, UTC. */
  timeZone?: string | undefined;
  /** What `defineHouse` gave. Without it, a studio's games have their sums, and no odds to hold them to. */
  house?: HouseDefinition | undefined;
  /** Keeps only the players for whom this is true. */
  includes?: ((player: { id: string; name: string }) => boolean) | undefined;
}

interface Account {
  player: Player;
  statement: Statement;
  won: PrizesWon[];
}

export async function report(history: History, options: ReportOptions = {}): Promise<Report> {
  const known = await firstPass(history, adoptHouse(options.house));
  const builder = new ReportBuilder(options, known);
  const anyCommit = commitOf(AnyEvent);
  await readCommits(history, (unverified) => {
    const playerId = playerIdOf(unverified.stream);
    const commit = parseCommit<AnyEvent>(playerId === null ? anyCommit : playerReplay.schema, unverified);
    if (typeof commit === 'string') {
      // The players' figures do not rest on the other streams, and `verify` names the damage.
      if (playerId === null) return;
      throw new UnreadableExport(`A commit of ${shown(unverified.stream)} is damaged. ${commit}`);
    }
    // A commit that a wrong clock dated in the future was really made no later than the correction that follows it.
    let { at } = commit;
    for (const later of known.corrections.get(commit.stream) ?? [])
      if (later.version > commit.version && later.to < at) at = later.to;
    if (options.before !== undefined && at >= options.before) return;
    if (playerId === null) builder.addOfHouse(commit);
    else builder.addOfPlayer(playerId, { ...(commit as Commit<PlayerEvent>), at });
  });
  return builder.finish();
}

class ReportBuilder {
  /** Null for a player who is left out. */
  private readonly accounts = new Map<string, Account | null>();
  private readonly grants: Grant[] = [];
  private readonly prizes: PrizeMovement[] = [];
  private readonly events: Report['events'] = [];
  private readonly returns: Returns;
  private readonly summary: SummaryBuilder;

  constructor(
    private readonly options: ReportOptions,
    private readonly known: FirstPass,
  ) {
    this.returns = new Returns(known);
    this.summary = new SummaryBuilder(options.timeZone ?? 'UTC');
  }

  addOfHouse(commit: Commit<AnyEvent>): void {
    const [event] = commit.events;
    if (event?.type === 'PrizesRestocked') this.summary.changeShelf(event.prize, event.quantity);
    const action = this.isInSpan(commit) && !this.options.includes && staffActionIn(commit);
    if (action) this.events.push({ ...action, playerId: null, name: null });
  }

  addOfPlayer(playerId: string, commit: Commit<PlayerEvent>): void {
    const before = this.accounts.get(playerId)?.player ?? null;
    const account = this.accountAfter(playerId, commit);
    if (!account) return;
    const { statement, player } = account;
    const [first] = commit.events;
    statement.removed = player.removed;
    statement.closingCents = player.walletCents + player.machineCents;
    for (const event of commit.events) {
      if (event.type === 'PrizeAwarded' && first?.type === 'Spun')
        this.addAward(event.prize, first.rules, commit, account);
      if (event.type === 'PrizeRedeemed') this.addHandOver(event, commit, account);
    }
    if (!this.isInSpan(commit)) {
      statement.openingCents = statement.closingCents;
      return;
    }
    for (const event of commit.events) this.addMoney(event, commit, account);
    this.summary.addCommit(commit, before);
    const action = staffActionIn(commit);
    if (action) this.events.push({ ...action, playerId, name: player.name });
  }

  finish(): Report {
    const byName = new Intl.Collator('en').compare;
    const byTime = (a: { at: string }, b: { at: string }) => Date.parse(a.at) - Date.parse(b.at);
    const accounts = [...this.accounts.values()].filter((account) => account !== null);
    accounts.sort((a, b) => byName(a.statement.name, b.statement.name));
    const owed = accounts.flatMap(owedTo);
    for (const row of owed) this.summary.prizeRow(row.prize, row.prizeName).owed += row.owed;
    const { before, includes } = this.options;
    const { names } = this.rulesInForce((at) => before === undefined || at < before).prize;
    return {
      statements: accounts.map((account) => account.statement),
      grants: this.grants.sort(byTime),
      prizes: this.prizes.sort(byTime),
      owed,
      returns: this.returns.results(),
      summary: this.summary.finish(
        accounts.flatMap(({ player, statement }) => (player.turn ? playerStream(statement.playerId) : [])),
        names,
        !includes && !this.known.player,
      ),
      events: this.events.sort(byTime),
    };
  }

  private accountAfter(playerId: string, commit: Commit<PlayerEvent>): Account | null {
    const known = this.accounts.get(playerId);
    if (known === null) return null;
    if (commit.version !== (known?.player.version ?? 0) + 1 || (!known && commit.events[0]?.type !== 'PlayerAdded')) {
      throw new UnreadableExport(
        `${shown(commit.stream)} has a commit missing or out of order before version ${commit.version}.`,
      );
    }
    const player = applyCommit(playerAggregate, known?.player ?? null, commit) as Player;
    if (known) return Object.assign(known, { player });
    const isIncluded = this.options.includes?.({ id: playerId, name: player.name }) ?? true;
    const account = isIncluded ? openAccount(playerId, player) : null;
    this.accounts.set(playerId, account);
    return account;
  }

  private addMoney(event: PlayerEvent, commit: Commit<PlayerEvent>, account: Account): void {
    const { statement } = account;
    this.returns.add(event);
    if (event.type === 'PlayerAdded') statement.startingCents = event.walletCents;
    if (event.type === 'BonusClaimed') statement.bonusCents += event.amountCents;
    if (event.type === 'CreditCharged') statement.chargedCents += event.amountCents;
    if (event.type === 'Spun' && isForMoney(event)) {
      statement.stakedCents += event.stakeCents;
      statement.wonCents += event.winCents;
    }
    if (event.type === 'CreditGranted') {
      const { amountCents, reason } = event;
      const toOwnPlayer = accountPlayerId(commit.actor) === statement.playerId;
      statement.grantedCents += amountCents;
      this.grants.push({ ...happening(commit, account), amountCents, reason, toOwnPlayer });
    }
  }

  private addAward(prize: number, revision: number, commit: Commit<PlayerEvent>, account: Account): void {
    const name = prizeName(prize, this.rules(revision));
    addWin(account.won, prize, name);
    if (!this.isInSpan(commit)) return;
    this.summary.prizeRow(prize, name).won++;
    this.prizes.push({ ...movementOf(commit, account, prize, name), what: 'awarded', note: null });
  }

  private addHandOver(event: EventOf<'PrizeRedeemed'>, commit: Commit<PlayerEvent>, account: Account): void {
    const { prize, instead, note = null } = event;
    this.summary.changeShelf(instead ?? prize, -1);
    if (!this.isInSpan(commit)) return;
    const name = nameOfWin(account.won, prize, countOf(account.player.redeemed, prize));
    const rulesThen = () => this.rulesInForce((at) => at <= commit.at);
    const substitute = instead && prizeName(instead, rulesThen());
    this.summary.prizeRow(instead ?? prize, substitute || name).handedOver++;
    if (instead) this.summary.prizeRow(prize, name).replaced++;
    const movement = movementOf(commit, account, prize, name);
    this.prizes.push({ ...movement, what: 'handed over', note, ...(substitute && { instead: substitute }) });
  }

  private isInSpan({ at }: { at: string }): boolean {
    return at >= (this.options.from ?? '');
  }

  private rulesInForce(wasPublished: (at: string) => boolean): Rules {
    return this.rules(this.known.rulesPublishedAt.findLastIndex(wasPublished) + 1);
  }

  private rules(number: number): Rules {
    const revision = this.known.revisions.get(number);
    if (!revision) throw new UnreadableExport(`The file names revision ${number} of the rules, and does not hold it.`);
    return revision.rules;
  }
}

function happening({ at, version, actor }: Commit<PlayerEvent>, { statement }: Account): Happening {
  return { playerId: statement.playerId, name: statement.name, at, version, actor };
}

function movementOf(commit: Commit<PlayerEvent>, account: Account, prize: number, prizeName: string) {
  const owed = owedTo(account).find((row) => row.prize === prize && row.prizeName === prizeName)?.owed ?? 0;
  return { ...happening(commit, account), prize, prizeName, owed };
}

function owedTo({ player, statement: { playerId, name }, won }: Account): Owed[] {
  return namedPrizes(won, player.redeemed)
    .map((row) => ({ playerId, name, prize: row.prize, prizeName: row.name, owed: row.awarded - row.redeemed }))
    .filter(({ owed }) => owed > 0);
}

function openAccount(playerId: string, player: Player): Account {
  const nothing = {
    openingCents: 0,
    startingCents: 0,
    grantedCents: 0,
    stakedCents: 0,
    wonCents: 0,
    closingCents: 0,
    bonusCents: 0,
    chargedCents: 0,
  };
  return { player, statement: { playerId, name: player.name, removed: false, ...nothing }, won: [] };
}
