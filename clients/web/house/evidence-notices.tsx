import { useState } from 'preact/hooks';
import { Notice } from '../parts/notice.tsx';
import { useKeyChanges } from './known-keys.ts';
import { countUnstored } from './receipts.ts';

/** Says when the house's keys have changed, and when receipts would be lost with the page. */
export function EvidenceNotices() {
  const { sentences, dismiss } = useKeyChanges();
  const [knowsOfNoRoom, setKnowsOfNoRoom] = useState(false);
  return (
    <>
      {sentences.length > 0 && (
        <Notice onDismiss={dismiss}>
          {sentences.join(' ')} This browser keeps the earlier keys and receipts, and History checks them.
        </Notice>
      )}
      {countUnstored() > 0 && !knowsOfNoRoom && (
        <Notice onDismiss={() => setKnowsOfNoRoom(true)}>
          This browser has no room for more receipts. Save them from History before you leave this page.
        </Notice>
      )}
    </>
  );
}
