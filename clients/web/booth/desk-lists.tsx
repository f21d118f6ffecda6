import { DialogButton } from '../parts/dialog.tsx';
import { OpenTurns } from './open-turns.tsx';
import { OwedList } from './owed-list.tsx';

/** A button for each list. They are read only while they are open, since the house goes through every player to answer. */
export function DeskLists() {
  return (
    <>
      <DialogButton label="Open Turns">{() => <OpenTurns />}</DialogButton>
      <DialogButton label="Prizes Owed">{() => <OwedList />}</DialogButton>
    </>
  );
}
