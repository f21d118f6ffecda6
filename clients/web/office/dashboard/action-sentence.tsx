import type { StaffAction } from '../../../../api/answers/journal-shapes.ts';
import { dollars } from '../../../../domain/money.ts';
import { slotIdOf } from '../../../../domain/streams.ts';
import type { STAFF_EVENT_TYPES } from '../../../../domain/views/staff-actions.ts';
import { useLiveLoad } from '../../parts/loading.tsx';
import type { PrizeField, PrizeNameThen } from './prize-name-then.ts';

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

interface SentenceProps {
  action: StaffAction;
  prizeNameThen: PrizeNameThen;
}

/** People's own words are each in a `bdi`, so that right-to-left text cannot reorder the sentence. */
export function ActionSentence({ action, prizeNameThen }: SentenceProps) {
  const { event, stream, playerName, profile } = action;
  const whom = <bdi class="name">{profile?.displayName ?? playerName ?? stream}</bdi>;
  const prize = <PrizeName action={action} prizeNameThen={prizeNameThen} field="prize" />;
  const remark = event.reason ?? event.note;
  const why = typeof remark === 'string' && (
    <>
      {' '}
      (“<bdi>{remark}</bdi>”)
    </>
  );

  switch (event.type) {
    case 'CreditGranted':
      return (
        <p>
          Granted {dollars(Number(event.amountCents))} to {whom}
          {why}.
        </p>
      );
    case 'CreditCharged':
      return (
        <p>
          Charged {dollars(Number(event.amountCents))} to {whom}
          {why}.
        </p>
      );
    case 'PrizeRedeemed':
      return event.instead ? (
        <p>
          Handed <PrizeName action={action} prizeNameThen={prizeNameThen} field="instead" /> over to {whom} in place of{' '}
          {prize}
          {why}.
        </p>
      ) : (
        <p>
          Handed {prize} over to {whom}
          {why}.
        </p>
      );
    case 'TurnVoided':
      return (
        <p>
          Voided the open turn of {whom}
          {why}.
        </p>
      );
    case 'SuspensionChanged':
      return (
        <p>
          {event.suspended ? 'Suspended' : 'Lifted the suspension of'} {whom}
          {why}.
        </p>
      );
    case 'ProfileErased':
      return <p>Erased the profile of {whom}.</p>;
    case 'PrizesRestocked': {
      const quantity = Number(event.quantity);
      return (
        <p>
          {quantity < 0 ? 'Wrote off' : 'Restocked'} {Math.abs(quantity).toLocaleString('en-US')} × {prize}.
        </p>
      );
    }
    case 'PrizeTotalsReset':
      return <p>Reset the prize totals.</p>;
    case 'RulesPublished':
      return <p>Published revision {Number(event.revision)} of the rules.</p>;
    case 'SlotPublished':
      return (
        <p>
          Published revision {Number(event.revision)} of the slot <bdi class="name">{String(event.name)}</bdi> (
          {slotIdOf(stream)}), {event.open ? 'open' : 'closed'}.
        </p>
      );
    case 'PlayerRemoved':
      return <p>Removed {whom} from the roster.</p>;
    case 'ClockCorrected':
      return (
        <p>
          Corrected the clock of {whom}
          {why}.
        </p>
      );
    case 'SnapshotRepaired':
      return <p>Repaired the stored state of {whom} from its events.</p>;
    default:
      return (
        <p>
          Recorded {event.type} for {whom}.
        </p>
      );
  }
}

/** The prize's number stands in until its name is known. */
function PrizeName({ action, prizeNameThen, field }: SentenceProps & { field: PrizeField }) {
  const { found } = useLiveLoad(() => prizeNameThen(action, field), [], { isCostly: true });
  return <bdi class="name">{found?.value ?? `prize ${action.event[field]}`}</bdi>;
}
