import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { expect, test } from 'vitest';

/** The folders of `clients/web`. Each imports only from those before it. */
const FOLDERS = [
  'parts', // Controls and hooks that any page could use
  'house', // What all screens share: the player, the rules, the outbox, and what is kept of each answer
  'cabinet', // The body and reels of a slot machine
  'sign-in',
  'players', // Choosing, adding and reporting on a player
  'protection',
  'bandit',
  'classic',
  'booth',
  'slots',
  'leaderboards',
  'lobby',
  'history',
  'office',
  'reference',
];

test("imports between the pages' folders go one way", () => {
  const rank = (path) => (path.includes('/') ? FOLDERS.indexOf(path.split('/')[0]) : FOLDERS.length);
  const files = readdirSync('clients/web', { recursive: true })
    .map((path) => path.replaceAll(sep, '/'))
    .filter((path) => /\.tsx?$/.test(path));
  expect(files).toContain('house/house.ts');
  expect(files.filter((file) => rank(file) < 0)).toEqual([]);
  const upwards = files.flatMap((file) =>
    [...readFileSync(`clients/web/${file}`, 'utf8').matchAll(/ from '(\..+)'/g)]
      .map(([, name]) => posix.join(posix.dirname(file), name))
      .filter((imported) => rank(imported) > rank(file))
      .map((imported) => `${file} imports ${imported}`),
  );
  expect(upwards).toEqual([]);
});
