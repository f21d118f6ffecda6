/**
 * Adds each line as a walk-in with a profile. Display names need not be unique, and nothing made from one may serve as
 * an idempotency key, since keys go into the log. So a second run is made safe by matching lines to who is there already.
 */

import { chooseOwnSeed } from '../../../api/client/client.ts';
import type { Client } from '../../../api/client/methods.ts';
import { foldName } from '../../../domain/names.ts';
import { NewProfile, type Profile } from '../../../domain/profiles.ts';
import { everyPlayer } from './find-player.ts';
import { type Imported, type ImportOptions, importEach, setMissingSeed } from './import-list.ts';
import type { ListedName } from './name-list.ts';
import { probableRepeats } from './probable-repeats.ts';

type Known = Profile & { id: string };

/** What is to become of a line. */
type Plan = { add: NewProfile } | { existing: string } | { sameAsLine: number } | { reason: string };

export async function importProfiles(client: Client, names: ListedName[], options: ImportOptions): Promise<Imported> {
  const players: Known[] = [];
  // Someone who was added by name, before `privateNames`, counts too.
  for await (const { id, name, profile } of everyPlayer(client)) {
    players.push({ id, ...(profile ?? { displayName: name }) });
  }
  const plans = planImport(names, players, options);

  return importEach(names, options, async ({ fault: _, ...listed }, result) => {
    const plan = plans.get(listed.line) as Plan;
    if ('reason' in plan) return result.refused.push({ ...listed, ...plan });
    if ('sameAsLine' in plan) return result.alreadyThere.push({ ...listed, ...plan });
    if ('existing' in plan) {
      const seedSet = await setMissingSeed(client, plan.existing, options);
      return result.alreadyThere.push({ ...listed, ...(seedSet && { seedSet }) });
    }
    if (options.dryRun) return result.added.push(listed);
    const { id } = (await client.addWalkIn({ profile: plan.add })).player;
    result.added.push({ ...listed, id });
    return chooseOwnSeed(client, id);
  });
}

/** A plan for each line. References are matched before names, since they are unique. A player matches one line at most. */
function planImport(names: ListedName[], players: Known[], { exactRefs }: ImportOptions): Map<number, Plan> {
  const plans = new Map<number, Plan>();
  const owners = new Map(players.flatMap((player) => (player.ref ? [[foldName(player.ref), player]] : [])));
  const linesWithRef = new Map<string, ListedName>();
  const repeats = exactRefs ? undefined : probableRepeats(names, players);
  for (const listed of names) {
    const reason = repeats?.get(listed.line);
    plans.set(listed.line, reason ? { reason } : planByRef(listed, owners, linesWithRef));
  }

  const matched = new Set([...plans.values()].flatMap((plan) => ('existing' in plan ? plan.existing : [])));
  const spare = new Map<string, Known[]>();
  for (const player of players.filter(({ id }) => !matched.has(id))) {
    const name = foldName(player.displayName);
    const others = spare.get(name) ?? [];
    spare.set(name, player.ref ? [...others, player] : [player, ...others]);
  }
  const additions = [...plans].flatMap(([line, plan]) => ('add' in plan ? [{ line, ...plan.add }] : []));
  for (const { line, displayName } of additions.filter(({ ref }) => !ref)) {
    const player = spare.get(foldName(displayName))?.shift();
    if (player) plans.set(line, { existing: player.id });
  }
  for (const { line, displayName, ref } of additions) {
    if (!ref || !spare.get(foldName(displayName))?.some((player) => !player.ref)) continue;
    const reason = `A player of that name has no reference, and may be the same person. Give them ${ref} if so, or else their own, and import again.`;
    plans.set(line, { reason });
  }
  return plans;
}

function planByRef(listed: ListedName, owners: Map<string, Known>, linesWithRef: Map<string, ListedName>): Plan {
  const { data: profile, error } = NewProfile.safeParse({ displayName: listed.name, ref: listed.ref });
  const [issue] = error?.issues ?? [];
  if (listed.fault || !profile)
    return { reason: listed.fault ?? `A ${issue?.path[0] === 'ref' ? 'reference' : 'name'} ${issue?.message}.` };
  if (!profile.ref) return { add: profile };

  const ref = foldName(profile.ref);
  const isCalled = (name: string) => foldName(name) === foldName(profile.displayName);
  const duplicate = (whose: string) => ({ reason: `The reference ${profile.ref} is already that of ${whose}.` });
  const [first, owner] = [linesWithRef.get(ref), owners.get(ref)];
  if (first) return isCalled(first.name) ? { sameAsLine: first.line } : duplicate(`line ${first.line}`);
  linesWithRef.set(ref, listed);
  if (!owner) return { add: profile };
  return isCalled(owner.displayName) ? { existing: owner.id } : duplicate(`"${owner.displayName}"`);
}
