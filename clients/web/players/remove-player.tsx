import type { PlayerView } from '../../../api/answers.ts';
import { useHouse } from '../house/house.ts';
import { ConfirmedButton } from '../parts/dialog.tsx';

export function RemovePlayerButton({ player, onRemoved }: { player: PlayerView | null; onRemoved?(): void }) {
  const { client } = useHouse();
  if (!player || player.removed) {
    return (
      <button type="button" disabled>
        Remove Player
      </button>
    );
  }
  return (
    <ConfirmedButton
      label="Remove Player"
      question={`Remove ${player.name}?`}
      yes="Remove for good"
      onConfirm={() => client.removePlayer({ id: player.id }).then(onRemoved)}
    >
      Removal is final. Money in the machine goes back to the wallet, and an open turn is void. The history stays, and
      prizes already won can still be handed over.
    </ConfirmedButton>
  );
}
