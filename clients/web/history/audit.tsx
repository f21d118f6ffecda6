import { useMemo, useState } from 'preact/hooks';
import type { PlayerAnswer } from '../../../api/answers/shapes.ts';
import { revealSeeds } from '../../../api/client/export.ts';
import { CHECKPOINT } from '../../../domain/audit/faults.ts';
import { NewerReleaseNeeded } from '../../../domain/audit/parse-commit.ts';
import { verify } from '../../../domain/audit/verify.ts';
import { useHouse } from '../house/house.ts';
import { countUnstored, forgetReceipts, keptReceipts, MAX_RECEIPTS } from '../house/receipts.ts';
import { Outcome, useAction } from '../parts/action.tsx';
import { ConfirmedButton } from '../parts/dialog.tsx';
import { download, fileStamp } from '../parts/download.ts';
import { pause } from '../parts/pause.ts';
import { gatherEvidence, isJournalGone, verifiedCheckpoint, verifyOptions } from './evidence.ts';
import { saveCheckpoints, saveKeys, saveSignedReceipts, saveUnsignedReceipts } from './evidence-files.ts';
import { readExport, withoutFreezing } from './read-export.ts';
import { type Checked, VerdictCard } from './verdict-card.tsx';

/** Verifies or exports one player's history or, with no player, the whole house's. */
export function Audit({ player }: { player: PlayerAnswer | null }) {
  const { client, may, holds } = useHouse();
  const [checked, setChecked] = useState<Checked | null>(null);
  const action = useAction();
  const mayReveal = may('manager') || (player !== null && holds(player));
  const stream = player?.stream;
  const hasUnsigned = useMemo(() => keptReceipts(stream).some(({ signed }) => !signed), [player, checked]);

  const readHistory = () => readExport(client, { player: player?.id, journal: !player }, action.say);
  async function check(reveals: boolean): Promise<string | undefined> {
    setChecked(null);
    const stranded: string[] = [];
    if (reveals) await revealSeeds(client, { player: player?.id, onStranded: ({ name }) => stranded.push(name) });
    const evidence = await gatherEvidence(client, player);
    if (isJournalGone(evidence)) return void setChecked({ evidence, verdict: 'journal gone' });
    const pages = await readHistory();
    action.say('Checking signatures, and deciding every commit again…');
    // Signatures are checked in one go, so the page must draw first.
    await pause(20);
    const options = { ...verifyOptions(evidence), now: new Date().toISOString() };
    const verdict = await verify(() => withoutFreezing(pages), options).catch((error: unknown) => {
      if (error instanceof NewerReleaseNeeded) return error;
      throw error;
    });
    const isSound = 'faults' in verdict && verdict.faults.length === 0;
    if (isSound && evidence.checkpoint) verifiedCheckpoint.write(evidence.checkpoint);
    setChecked({ verdict, evidence });
    if (stranded.length === 0) return undefined;
    return `Passed over ${stranded.join(', ')}: the house secret does not give their seed, so it stays hidden.`;
  }
  async function save(): Promise<string> {
    const name = `reel-ledger-${player?.id ?? 'house'}-${fileStamp()}.jsonl`;
    download(name, 'application/jsonl', await readHistory());
    return `Saved as ${name}. The command reel-ledger verify checks it offline.`;
  }
  const buttons = {
    Verify: () => check(false),
    Export: save,
    'Save receipts': () => saveSignedReceipts(stream),
    ...(hasUnsigned && { 'Save unsigned receipts': () => saveUnsignedReceipts(stream) }),
    'Save keys': saveKeys,
    ...(!player && { 'Save checkpoints': () => saveCheckpoints(checked?.evidence.checkpoint ?? null) }),
  };
  async function forget(): Promise<void> {
    forgetReceipts(stream);
    if (!player) verifiedCheckpoint.write(null);
    setChecked(null);
  }

  const title = player ? 'Check it yourself' : 'The whole house';
  return (
    <section class="panel" aria-label={title}>
      <h2>{title}</h2>
      <p>
        Your browser plays {player ? 'this history' : "every player's history and the prize book"} again, and compares
        each draw and each cent with the record. A draw can be proved once its seed is revealed. It also checks the
        house's signature on the receipts that this browser has kept: one for each action, thinned out evenly once there
        are {MAX_RECEIPTS.toLocaleString('en-US')}.
      </p>
      <div class="row">
        {mayReveal && (
          <button class="primary" {...action.button(() => check(true))}>
            Reveal and verify
          </button>
        )}
        {Object.entries(buttons).map(([label, work]) => (
          <button key={label} {...action.button(work)}>
            {label}
          </button>
        ))}
      </div>
      <Outcome of={action} />
      <div class="outcome" role="status">
        {checked && <VerdictCard {...checked} />}
      </div>
      {(countUnstored() > 0 || (checked && disagreesWithEvidence(checked))) && (
        <ConfirmedButton
          label="Forget the receipts"
          question={player ? 'Forget the receipts?' : 'Forget all the receipts, and the checkpoint?'}
          yes="Forget them"
          onConfirm={forget}
        >
          They are your evidence if the history was changed, so save them first. Forget them only to make room, or if
          you know that this house was started afresh or restored from a backup.
        </ConfirmedButton>
      )}
    </section>
  );
}

function disagreesWithEvidence({ verdict }: Checked): boolean {
  if (verdict === 'journal gone') return true;
  const faults = 'faults' in verdict ? verdict.faults : [];
  return faults.some(({ stream, message }) => stream === CHECKPOINT || /receipt|\bnote\b/.test(message));
}
