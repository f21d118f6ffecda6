import { useState } from 'preact/hooks';
import { Dialog } from '../parts/dialog.tsx';
import { OpenTurns } from './open-turns.tsx';
import { OwedList } from './owed-list.tsx';

const LISTS = [
  { title: 'Open Turns', List: OpenTurns },
  { title: 'Prizes Owed', List: OwedList },
];

/** A button for each list. They are read only while they are open, since the house goes through every player to answer. */
export function DeskLists() {
  const [open, setOpen] = useState<(typeof LISTS)[number] | null>(null);
  return (
    <>
      {LISTS.map((list) => (
        <button key={list.title} type="button" onClick={() => setOpen(list)}>
          {list.title}
        </button>
      ))}
      {open && (
        <Dialog title={open.title} onClose={() => setOpen(null)}>
          <open.List />
        </Dialog>
      )}
    </>
  );
}
