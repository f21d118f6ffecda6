/** Checks that a data folder's secret belongs to its players. A house starts even if not, so that they can cash out. */
import type { Health } from '../../../functions/house/health.ts';
import { parseSecret, type SecretSource } from '../../../functions/house/keyring.ts';
import type { DataFolder } from './data-folder.ts';

/**
 * The folder's secret, unless it is another house's. A player who was added under that would be stranded as soon
 * as the right one came back. The file is checked again whenever it changes, so it can be put back without a restart.
 */
export function ownSecretOnly(folder: DataFolder, health: Health): SecretSource {
  let accepted: string | undefined;
  return async () => {
    const text = await folder.readSecret();
    if (text !== accepted) await health.checkSecret(async () => text);
    accepted = text;
    return text;
  };
}

const NAMES_SHOWN = 5;

/** What the person who starts the house should know about its secret, if anything. */
export async function secretWarning(folder: DataFolder, health: Health, acceptLoss = false): Promise<string | null> {
  const putBack = 'Put it back from a backup. Until then nobody can spin or be added, but players can cash out.';
  const text = await folder.readSecret().catch(() => '');
  try {
    parseSecret(text);
  } catch {
    return `The house secret is missing or damaged: ${folder.secretPath}. ${putBack}`;
  }

  const stranded: string[] = [];
  let canAnyoneSpin = false;
  for await (const { name, isStranded } of health.firstPlayers(async () => text)) {
    if (isStranded) stranded.push(name);
    else canAnyoneSpin = true;
  }
  if (stranded.length === 0) return null;
  if (!canAnyoneSpin && !acceptLoss) {
    return `The house secret is not this house's own: ${folder.secretPath}. ${putBack} If it is lost for good, --accept-loss lets new players be added.`;
  }
  const names = stranded.slice(0, NAMES_SHOWN).join(', ') + (stranded.length > NAMES_SHOWN ? ' and others' : '');
  return `The house secret does not give the seeds of ${names}. They can cash out, but cannot spin until their key is back in ${folder.secretPath}, under any name.`;
}
