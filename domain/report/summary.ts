/** A booth's figures for a span of time, few enough for one page however many visitors there were. */

import { countOf, NO_PRIZES, plus } from '../booth/counts.ts';
import { PRIZES } from '../booth/scoring.ts';
import { wallClock } from '../calendar.ts';
import type { Commit } from '../core/commit.ts';
import { once } from '../once.ts';
import type { PlayerEvent } from '../player/events.ts';
import type { Player } from '../player/state.ts';
import { kindOf, playerIdOf, SAMPLES_ACTOR } from '../streams.ts';
import { sum } from '../sum.ts';

const noActivity = () => ({
  visitorsAdded: 0,
  turnsStarted: 0,
  turnsFinished: 0,
  /** Removing a player voids their open turn too. */
  turnsVoided: 0,
  prizesWon: 0,
  prizesHandedOver: 0,
});
export type Activity = ReturnType<typeof noActivity>;

/** One prize under one of its names. */
interface PrizeSummary {
  prize: number;
  prizeName: string;
  /** Only if the prize has another name at the end of the span. */
  renamedTo?: string;
  won: number;
  /** What left the shelf, as a substitute too. */
  handedOver: number;
  /** Wins that were settled with another prize. */
  replaced: number;
  /** At the end of the span, whenever they were won. */
  owed: number;
  /** On the shelf at the end of the span. Null under an earlier name, and unless the whole house is reported. */
  onHand: number | null;
  /** On hand, less all that is owed of it. */
  left: number | null;
}

export interface Summary extends Activity {
  /** Players who were added, started a turn or spun. A sample player counts once someone plays as them. */
  visitors: number;
  /** At the start of the span. These and those started add up to those finished, voided and open. */
  turnsCarriedOver: number;
  /** At the end of the span. */
  turnsOpen: number;
  prizes: PrizeSummary[];
  /** By hour of the day, such as `14:00`, with the days of the span added together. */
  hours: (Activity & { hour: string })[];
  /** What account players do for themselves is not here. */
  attendants: (Activity & { actor: string })[];
}

const COUNTED_AS: Partial<Record<PlayerEvent['type'], keyof Activity>> = {
  PlayerAdded: 'visitorsAdded',
  TurnStarted: 'turnsStarted',
  TurnFinished: 'turnsFinished',
  TurnVoided: 'turnsVoided',
  PrizeAwarded: 'prizesWon',
  PrizeRedeemed: 'prizesHandedOver',
};

export class SummaryBuilder {
  private readonly total = noActivity();
  private readonly visitors = new Set<string>();
  private readonly hours = new Map<string, Activity>();
  private readonly attendants = new Map<string, Activity>();
  private readonly inHour = once(noActivity, this.hours);
  private readonly ofAttendant = once(noActivity, this.attendants);
  private readonly prizes = new Map<string, PrizeSummary>();
  /** The streams that have a commit within the span. */
  private readonly active = new Set<string>();
  private turnsCarriedOver = 0;
  private onHand = NO_PRIZES;

  constructor(private readonly timeZone: string) {}

  /** For a player's commit within the span, and their state before it. */
  addCommit({ stream, at, actor, events }: Commit<PlayerEvent>, before: Player | null): void {
    if (!before && actor === SAMPLES_ACTOR) return;
    if (before?.turn && !this.active.has(stream)) this.turnsCarriedOver++;
    this.active.add(stream);
    const kind = kindOf(playerIdOf(stream) ?? '');
    for (const event of events) {
      const type = event.type === 'PlayerRemoved' && before?.turn ? 'TurnVoided' : event.type;
      if (type === 'PlayerAdded' || type === 'TurnStarted' || type === 'Spun') this.visitors.add(stream);
      const figure = COUNTED_AS[type];
      if (!figure) continue;
      this.total[figure]++;
      this.inHour(`${wallClock(at, this.timeZone).slice(11, 13)}:00`)[figure]++;
      if (kind === 'walk-in' || type === 'PrizeRedeemed' || type === 'TurnVoided') this.ofAttendant(actor)[figure]++;
    }
  }

  /** For restocks and hand-overs up to the end of the span, those before it too. */
  changeShelf(prize: number, quantity: number): void {
    this.onHand = plus(this.onHand, prize, quantity);
  }

  prizeRow(prize: number, prizeName: string): PrizeSummary {
    const nothing = { won: 0, handedOver: 0, replaced: 0, owed: 0, onHand: null, left: null };
    const row = this.prizes.get(`${prize} ${prizeName}`) ?? { prize, prizeName, ...nothing };
    this.prizes.set(`${prize} ${prizeName}`, row);
    return row;
  }

  /** As they are at the end of the span: the streams that have an open turn, and the prizes' names. */
  finish(openTurns: string[], names: string[], isWholeHouse: boolean): Summary {
    for (const prize of PRIZES) {
      const row = this.prizeRow(prize, names[prize - 1] ?? '');
      const earlier = [...this.prizes.values()].filter((other) => other.prize === prize && other !== row);
      for (const other of earlier) other.renamedTo = row.prizeName;
      const owed = row.owed + sum(earlier.map((other) => other.owed));
      const onHand = countOf(this.onHand, prize);
      if (isWholeHouse) Object.assign(row, { onHand, left: onHand - owed });
    }
    const inOrder = (rows: Map<string, Activity>) => [...rows].sort(([a], [b]) => a.localeCompare(b, 'en'));
    return {
      visitors: this.visitors.size,
      ...this.total,
      turnsCarriedOver: this.turnsCarriedOver + openTurns.filter((stream) => !this.active.has(stream)).length,
      turnsOpen: openTurns.length,
      prizes: [...this.prizes.values()].sort((a, b) => a.prize - b.prize),
      hours: inOrder(this.hours).map(([hour, activity]) => ({ hour, ...activity })),
      attendants: inOrder(this.attendants).map(([actor, activity]) => ({ actor, ...activity })),
    };
  }
}
