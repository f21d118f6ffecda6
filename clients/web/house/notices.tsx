import { useEffect, useState } from 'preact/hooks';
import { chooseOwnSeed } from '../../../api/client.ts';
import { eventSentence } from '../history/event-sentences.ts';
import { Dialog } from '../parts/dialog.tsx';
import { useHouse } from './house.ts';

/** Tells what became of a command that was interrupted, and asks what to do about one that gets no answer. */
export function Notices() {
  const house = useHouse();
  const [recovered, setRecovered] = useState<string | null>(null);

  async function recover(): Promise<void> {
    const answer = await house.resume();
    if (!answer) return;
    if (!('player' in answer)) return setRecovered('Your last change went through.');
    const told = answer.events.map((event) => eventSentence(event, house.games.rules)).join(' ');
    house.seen(answer.player);
    if (answer.events[0]?.type === 'PlayerAdded')
      house.choose((await chooseOwnSeed(house.client, answer.player.id)).player);
    setRecovered(`Your last request went through, once. ${answer.player.name}: ${told}`);
  }

  useEffect(() => {
    recover().catch((error: Error) => setRecovered(`About your last request: ${error.message}`));
  }, []);

  return (
    <>
      <div role="status">
        {recovered && (
          <p class="notice">
            {recovered}
            <button type="button" onClick={() => setRecovered(null)}>
              Dismiss
            </button>
          </p>
        )}
      </div>
      {house.doubt && (
        <Dialog title="The house has not answered" onClose={house.doubt.giveUp} closeLabel="Stop trying">
          <p>{house.doubt.reason}</p>
          <p>
            Your request may have gone through. Trying again is safe: it counts only once, and you will see how it went.
          </p>
          <button type="button" class="primary" autofocus onClick={house.doubt.tryAgain}>
            Try again
          </button>
        </Dialog>
      )}
    </>
  );
}
