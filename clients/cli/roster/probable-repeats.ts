/** Finds the lines of a list whose people are there already, under a reference that a spreadsheet has changed. */
import { foldName } from '../../../domain/names.ts';
import type { Profile } from '../../../domain/profiles.ts';
import { mayBeSameRef, readingsOf } from './mangled-refs.ts';
import type { ListedName } from './name-list.ts';

/** `label` is what to call them in a message. */
function personOf(name: string, ref: string, label: string) {
  return { name: foldName(name), ref, foldedRef: foldName(ref), readings: readingsOf(ref), label };
}
type Person = ReturnType<typeof personOf>;

/** The reason to refuse each such line, by its number. A line may repeat a player, or an earlier line. */
export function probableRepeats(names: ListedName[], players: Profile[]): Map<number, string> {
  const reasons = new Map<number, string>();
  function refuseIfAmong(others: Person[], line: number, person: Person): Person | undefined {
    const other = others.find(
      (each) => each.foldedRef !== person.foldedRef && mayBeSameRef(each.readings, person.readings),
    );
    if (other) {
      reasons.set(
        line,
        `They are probably already there, as ${other.label} with the reference ${other.ref}. This line has ${person.ref}, and a spreadsheet may have changed one of the two. If they are different people, import such lines alone with --exact-refs.`,
      );
    }
    return other;
  }

  const onRoster = new Set(
    players.flatMap(({ displayName: name, ref }) => (ref ? personOf(name, ref, `"${name}"`) : [])),
  );
  const byName = new Map<string, Person[]>();
  const remember = (person: Person) => byName.set(person.name, [...(byName.get(person.name) ?? []), person]);
  for (const person of onRoster) remember(person);

  const unmatched = new Set(onRoster);
  const newcomers = new Map<number, Person>();
  for (const { line, name, ref, fault } of names) {
    if (!ref || fault) continue;
    const person = personOf(name, ref, `line ${line}`);
    const namesakes = byName.get(person.name) ?? [];
    const exact = namesakes.find(({ foldedRef }) => foldedRef === person.foldedRef);
    const match = exact ?? refuseIfAmong(namesakes, line, person);
    if (!match) remember(person);
    if (match && onRoster.has(match)) unmatched.delete(match);
    else newcomers.set(line, person);
  }
  // A spreadsheet that changed references may have spoilt names too, as when it saves Łukasz as ?ukasz.
  const others = reasons.size > 0 ? [...unmatched] : undefined;
  // Lost zeros are so common that they need no namesake as a sign.
  const withoutZeros = ({ foldedRef }: Person) => foldedRef.replace(/^0+/, '');
  const byDigits = new Map([...unmatched].map((person) => [withoutZeros(person), [person]]));
  const exactRefs = new Set([...onRoster].map(({ foldedRef }) => foldedRef));
  for (const [line, person] of newcomers) {
    if (!exactRefs.has(person.foldedRef))
      refuseIfAmong(others ?? byDigits.get(withoutZeros(person)) ?? [], line, person);
  }
  return reasons;
}
