/** `--house FILE`: a studio's module, whose default export is what `defineHouse` gave. */
import { realpath } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { adoptHouse, DEFAULT_HOUSE, type HouseDefinition } from '../../domain/house.ts';
import { BadInput, cannot } from './failure.ts';

export interface HouseOption {
  house?: string;
}

export async function houseUrlOf({ house: path }: HouseOption): Promise<string | null> {
  if (path === undefined) return null;
  return pathToFileURL(await realpath(path).catch(cannot('read', path))).href;
}

export async function loadHouse({ house: path }: HouseOption): Promise<HouseDefinition> {
  const url = await houseUrlOf({ house: path });
  if (url === null) return DEFAULT_HOUSE;
  const cannotLoad = (why: string) => new BadInput(`Cannot load the house in ${path}: ${why}`);
  const { default: house = null } = await import(url).catch((error: unknown) => {
    const { code, message = String(error) } = Object(error);
    const advice =
      code === 'ERR_UNKNOWN_FILE_EXTENSION'
        ? 'Name a .js file, or for TypeScript use Node 24.'
        : 'Run it with node to see the line.';
    throw cannotLoad(`${message.replace(/\.$/, '')}. ${advice}`);
  });
  // There, a change to a frozen row would be lost without an error.
  if (createRequire(import.meta.url).cache[fileURLToPath(url)])
    throw cannotLoad('It is CommonJS. Write it with import and export.');
  try {
    return adoptHouse(house);
  } catch (error) {
    throw cannotLoad(Object(error).message);
  }
}
