import type { ComponentChildren } from 'preact';
import { NewerReleaseNeeded } from '../../../domain/audit/parse-commit.ts';
import type { Verdict } from '../../../domain/audit/verify.ts';
import { counted } from '../../../domain/counted.ts';
import { faultPlace, steerableSentence } from '../../sentences.ts';
import { Time } from '../parts/time.tsx';
import type { Evidence } from './evidence.ts';

export interface Checked {
  /** Or why there is none. */
  verdict: Verdict | NewerReleaseNeeded | 'journal gone';
  evidence: Evidence;
}

const MOST_SHOWN = 20;

export function VerdictCard({ verdict, evidence }: Checked) {
  if (verdict === 'journal gone') {
    return (
      <Card tone="problem" title="This history does not hold up: the journal is gone.">
        <p>The house now signs for an empty journal, and this browser has kept its checkpoint of a longer one.</p>
      </Card>
    );
  }
  if (verdict instanceof NewerReleaseNeeded) {
    return (
      <Card tone="warning" title="These pages cannot judge this history.">
        <p>{verdict.message} Reload the page, in case the house has been updated since it was opened.</p>
      </Card>
    );
  }
  const { faults, datedAhead, clockCorrections } = verdict;
  return (
    <div class="stack">
      {faults.length > 0 ? <Faults {...verdict} /> : <WhatHolds {...verdict} />}
      {datedAhead.slice(0, MOST_SHOWN).map(({ stream, version, at, commits, corrected }) => (
        <p key={stream} class="warning">
          By this device's clock, {stream} has {counted(commits, 'commit')} dated in the future, from version {version}{' '}
          at <Time at={at} />. That is not a fault.{' '}
          {corrected ? 'A manager has corrected it since.' : "Either this device's clock is wrong, or the house's was."}
        </p>
      ))}
      {clockCorrections.slice(0, MOST_SHOWN).map(({ stream, version, actor, from, to }) => (
        <p key={`${stream} ${version}`} class="warning">
          <bdi>{actor}</bdi> set the clock of {stream} back from <Time at={from} /> to <Time at={to} />, at version{' '}
          {version}. That is not a fault, but reports now date no earlier commit of it later than that.
        </p>
      ))}
      {clockCorrections.length > MOST_SHOWN && (
        <p class="warning">
          There are {clockCorrections.length} corrections of clocks in all. The command reel-ledger verify --json lists
          them.
        </p>
      )}
      {faults.length === 0 && <Signatures verdict={verdict} evidence={evidence} />}
    </div>
  );
}

function Card({ tone, title, children }: { tone: string; title: string; children: ComponentChildren }) {
  return (
    <div class={`verdict ${tone}`}>
      <strong>{title}</strong>
      {children}
    </div>
  );
}

/** It leaves out the items that are false. */
function List({ items }: { items: ComponentChildren[] }) {
  return <ul>{items.map((item, index) => item && <li key={index}>{item}</li>)}</ul>;
}

function Faults({ faults, contradictions }: Verdict) {
  const shown = faults.slice(0, MOST_SHOWN);
  return (
    <Card tone="problem" title={`This history does not hold up: ${counted(faults.length, 'fault')}.`}>
      <List items={shown.map(({ stream, version, message }) => `${faultPlace(stream, version)}: ${message}`)} />
      {contradictions.length > 0 && (
        <>
          <strong>This is proof against the house.</strong>
          <List items={contradictions.slice(0, MOST_SHOWN)} />
          <p>
            Both cannot be true. Export the history and save what this browser kept. With those, anyone can check it.
          </p>
        </>
      )}
    </Card>
  );
}

function WhatHolds({ ok, unchecked, commits, draws, steerableDraws, pendingBookings, journal, coverage }: Verdict) {
  const title = ok ? 'This history is sound.' : 'Some plays could not be checked here. All else holds.';
  const findings = [
    `${counted(commits, 'commit')} checked`,
    `${counted(draws.proved, 'draw')} proved from revealed seeds`,
    draws.unrevealed > 0 && `${counted(draws.unrevealed, 'draw')} not proved yet, as the seed is still secret`,
    steerableDraws > 0 && steerableSentence(steerableDraws),
    pendingBookings > 0 && `${counted(pendingBookings, 'entry', 'entries')} still on the way to the prize book`,
    journal && `${counted(journal.entries, 'entry', 'entries')} of the journal matched`,
    `${counted(coverage.receipts.length, 'receipt')} kept by this browser matched`,
  ];
  return (
    <Card tone={ok ? 'said' : 'warning'} title={title}>
      {Object.entries(unchecked).map(([game, plays]) => (
        <p key={game}>
          Not checked: the outcome of {counted(plays, 'play')} of {game}.
        </p>
      ))}
      {!ok && (
        <p>
          To check them, export the history and run <code>reel-ledger verify --house</code> with the studio's module.
        </p>
      )}
      <List items={findings} />
    </Card>
  );
}

/** For a history with no fault: what the house's signatures add to that, and what they do not. */
function Signatures({ verdict, evidence }: { verdict: Verdict; evidence: Evidence }) {
  const { receipts, receiptCommits, checkpoints } = verdict.coverage;
  const signed = receipts.filter(({ keyId }) => keyId !== null).length;
  const usedIds = new Set([...receipts, ...checkpoints].map(({ keyId }) => keyId));
  const usedKeys = evidence.keys.filter(({ id }) => usedIds.has(id));
  const share = (commits: number) => `${commits.toLocaleString('en-US')} of ${counted(verdict.commits, 'commit')}`;
  const earlier = evidence.earlierCheckpoint && checkpoints[0];
  const latest = evidence.checkpoint && checkpoints.at(-1);

  const proved = [
    usedKeys.length === 0 && 'Nothing yet: no signature was checked against a key of the house.',
    signed > 0 &&
      `The house signed ${counted(signed, 'receipt')} that this browser kept, and cannot call them made up.`,
    receipts.length > 0 && `The receipts cover ${share(receiptCommits)}, which have not been changed since.`,
    earlier && `The checkpoint kept from the last check covers ${share(earlier.commits)}, all unchanged.`,
    latest &&
      `The house's latest checkpoint covers ${share(latest.commits)}. This browser keeps it, to catch a later change.`,
    ...usedKeys.map(({ id, origin, firstSeenAt, isListed }) => (
      <>
        Key {id} of {origin}{' '}
        {evidence.newKeyIds.includes(id) ? (
          'was fetched only now.'
        ) : (
          <>
            has been in this browser since <Time at={firstSeenAt} />.
          </>
        )}
        {!isListed && ' The house no longer lists it.'}
      </>
    )),
  ];
  const unproved = [
    "Who played. Players sign nothing, so the house could add play in a player's name.",
    usedKeys.length > 0 &&
      "That others get the same key. It came from the house, and a key fetched now proves less than one kept from before. Compare it with someone else's.",
    receipts.length > signed &&
      `That the house gave ${counted(receipts.length - signed, 'receipt')} with no signature under its present name.`,
    !verdict.player && !evidence.checkpoint && 'That no stream is missing now: the house gave no checkpoint.',
    'Anything about commits that they do not cover, or about a change made before they were signed.',
  ];
  return (
    <div class="signatures">
      <h3>What the signatures prove</h3>
      <List items={proved} />
      <h3>What they do not prove</h3>
      <List items={unproved} />
    </div>
  );
}
