import { assetUrl, isAsset } from '../../../domain/games/slot/assets.ts';
import { assetsOf, type SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { TIMEOUT_MS } from '../connection.ts';
import { warn } from '../terminal.ts';

/** Asks for each file as a page would, since only a manager may ask the API. S3 refuses one that it lacks with 403. */
export async function missingAt(url: string, definition: SlotDefinition): Promise<string[]> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const missing = async (name: string) => {
    const answer = await fetch(new URL(assetUrl(name), url), { method: 'HEAD', signal }).catch(() => null);
    return answer?.status === 404 || answer?.status === 403 ? [name] : [];
  };
  return (await Promise.all(assetsOf(definition).map(missing))).flat();
}

export function warnOfMissing({ symbols }: SlotDefinition, missingAssets: string[]): void {
  for (const name of missingAssets) {
    const symbol = symbols.find(({ picture }) => picture === name);
    const builtIn = isAsset(name, 'audio') ? 'hear the built-in sounds' : 'see a plain background';
    const fallback = symbol ? `see the name "${symbol.name ?? symbol.id}"` : builtIn;
    warn(`Warning: The house has no file ${name}, so players ${fallback} instead.`);
  }
}
