import type { ComponentChildren } from 'preact';
import type { StaffAction } from '../../../../api/answers/journal-shapes.ts';
import { dollars } from '../../../../domain/money.ts';
import { slotIdOf } from '../../../../domain/streams.ts';
import type { STAFF_EVENT_TYPES } from '../../../../domain/views/staff-actions.ts';
import { PrizeNameThen } from './prize-name-then.tsx';

type ActionType = (typeof STAFF_EVENT_TYPES)[number];

export const ACTION_TITLES: Record<ActionType, string> = {
  CreditGranted: 'Grants',
  CreditCharged: 'Charges',
  PrizeRedeemed: 'Hand-overs',
  TurnVoided: 'Voided turns',
  SuspensionChanged: 'Suspensions',
  ProfileErased: 'Erased profiles',
  PrizesRestocked: 'Restocks and write-offs',
  PrizeTotalsReset: 'Resets of prize totals',
  RulesPublished: 'Rules',
  SlotPublished: 'Slots',
  PlayerRemoved: 'Removals',
  ClockCorrected: 'Clock corrections',
  SnapshotRepaired: 'Snapshot repairs',
};

/** People's own words are each in a `bdi`, so that right-to-left text cannot reorder the sentence. */
export function ActionSentence({ action }: { action: StaffAction }) {
  const { event, stream, playerName, profile } = action;
  const whom = <bdi class="name">{profile?.displayName ?? playerName ?? stream}</bdi>;
  const prize = <PrizeNameThen action={action} field="prize" />;
  const instead = <PrizeNameThen action={action} field="instead" />;
  const [quantity, revision] = [Number(event.quantity), Number(event.revision)];
  const remark = event.reason ?? event.note;

  function deed(): ComponentChildren[] {
    switch (event.type) {
      case 'CreditGranted':
        return [`Granted ${dollars(Number(event.amountCents))} to `, whom];
      case 'CreditCharged':
        return [`Charged ${dollars(Number(event.amountCents))} to `, whom];
      case 'PrizeRedeemed':
        return event.instead
          ? ['Handed ', instead, ' over to ', whom, ' in place of ', prize]
          : ['Handed ', prize, ' over to ', whom];
      case 'TurnVoided':
        return ['Voided the open turn of ', whom];
      case 'SuspensionChanged':
        return [event.suspended ? 'Suspended ' : 'Lifted the suspension of ', whom];
      case 'ProfileErased':
        return ['Erased the profile of ', whom];
      case 'PrizesRestocked':
        return [`${quantity < 0 ? 'Wrote off' : 'Restocked'} ${Math.abs(quantity).toLocaleString('en-US')} × `, prize];
      case 'PrizeTotalsReset':
        return ['Reset the prize totals'];
      case 'RulesPublished':
        return [`Published revision ${revision} of the rules`];
      case 'SlotPublished': {
        const slot = <bdi class="name">{String(event.name)}</bdi>;
        return [
          `Published revision ${revision} of the slot `,
          slot,
          ` (${slotIdOf(stream)}), ${event.open ? 'open' : 'closed'}`,
        ];
      }
      case 'PlayerRemoved':
        return ['Removed ', whom, ' from the roster'];
      case 'ClockCorrected':
        return ['Corrected the clock of ', whom];
      case 'SnapshotRepaired':
        return ['Repaired the stored state of ', whom, ' from its events'];
      default:
        return [`Recorded ${event.type} for `, whom];
    }
  }
  const why = typeof remark === 'string' && [' (“', <bdi key="remark">{remark}</bdi>, '”)'];
  return <p>{[...deed(), why, '.']}</p>;
}
