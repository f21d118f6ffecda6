/** What a report holds. */
import type { StaffAction } from '../views/staff-actions.ts';
import type { GameReturn } from './returns.ts';
import type { Summary } from './summary.ts';

interface About {
  playerId: string;
  name: string;
}

/** `opening + starting + granted + bonus + won - staked - charged = closing`, of wallet and machine together. */
export interface Statement extends About {
  removed: boolean;
  openingCents: number;
  /** The money that a player added within the span began with. */
  startingCents: number;
  grantedCents: number;
  stakedCents: number;
  wonCents: number;
  closingCents: number;
  bonusCents: number;
  chargedCents: number;
}

export interface Happening extends About {
  at: string;
  version: number;
  actor: string;
}

export interface Grant extends Happening {
  amountCents: number;
  reason: string;
  /** The account that made the grant is the player's own. */
  toOwnPlayer: boolean;
}

export interface PrizeMovement extends Happening {
  what: 'awarded' | 'handed over';
  prize: number;
  prizeName: string;
  note: string | null;
  /** What was handed over in the prize's place, by the name that it had then. */
  instead?: string;
  /** How many of this prize, under this name, the player was owed just after. */
  owed: number;
}

export interface Owed extends About {
  prize: number;
  prizeName: string;
  owed: number;
}

export interface Report {
  statements: Statement[];
  grants: Grant[];
  prizes: PrizeMovement[];
  /** At the end of the span, whenever they were won. */
  owed: Owed[];
  returns: GameReturn[];
  summary: Summary;
  /** What staff did. `playerId` and `name` are null for the rules, slots and the prize book. */
  events: (StaffAction & { playerId: string | null; name: string | null })[];
}
