/** Bundles a studio's module for Lambda. The functions themselves stay as they were built and tested. */
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { Stage } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import { buildSync } from 'esbuild';
import { STANDARD_GAMES } from '../../domain/games/names.ts';
import { builtFolder } from './built.ts';
import { HOUSE_FILE, LAMBDA_BUNDLING } from './bundling.ts';
import { SetupError } from './check-props.ts';

interface HouseBundle {
  /** The folder of a function that runs the house's games or views. */
  codeOf(name: 'play' | 'api' | 'subscriber'): string;
  /** Those that the house offers, without the slots. */
  games: string[];
}

export function bundleHouse(scope: Construct, path: string | undefined): HouseBundle {
  if (path === undefined) return { codeOf: (name) => builtFolder('functions', name), games: [...STANDARD_GAMES] };
  if (!existsSync(path)) throw new SetupError(`house must be the path of a module, and there is no ${resolve(path)}.`);

  const folder = resolve(Stage.of(scope)?.outdir ?? '.', `house.${scope.node.addr}`);
  const module = join(folder, 'module');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(module, { recursive: true });
  for (const file of bundled(path)) writeFileSync(join(module, basename(file.path)), file.contents);

  const { games, failure } = load(module, join(folder, 'loaded.json'));
  if (!games) throw new SetupError(`The house in ${path} cannot be loaded once it is bundled. ${failure}`);
  return {
    games,
    codeOf(name) {
      for (const part of [builtFolder('functions', name), module])
        cpSync(part, join(folder, name), { recursive: true });
      return join(folder, name);
    },
  };
}

/** Every path in the result starts from the module's own folder, so the same code has the same hash on any machine. */
function bundled(path: string) {
  const entry = realpathSync(path);
  try {
    return buildSync({
      ...LAMBDA_BUNDLING,
      // Names stay, since a game's code may depend on one, and must do just what it does elsewhere.
      minify: false,
      minifyWhitespace: true,
      entryPoints: { [HOUSE_FILE]: entry },
      absWorkingDir: dirname(entry),
      outdir: dirname(entry),
      write: false,
      logLevel: 'silent',
    }).outputFiles;
  } catch (error) {
    throw new SetupError(`The house in ${path} cannot be bundled. ${(error as Error).message}`);
  }
}

/** It answers in a file, since the module may print, and ends even if the module leaves a timer running. */
const LIST_GAMES = `
  import { writeFileSync } from 'node:fs';
  const answer = await import('./${HOUSE_FILE}.mjs')
    .then(({ default: house }) => {
      if (!house?.parts || !house.games) throw new TypeError('Its default export must be what defineHouse gives.');
      return { games: [...house.games.keys()].filter((name) => !house.without.includes(name)) };
    })
    .catch((error) => ({ failure: String(error?.message ?? error) }));
  writeFileSync(process.argv[1], JSON.stringify(answer));
  process.exit();`;

const LOAD_TIMEOUT_SECONDS = 60;

/** A constructor cannot wait for an import, so another process does. As on Lambda, it runs in the bundle's folder. */
function load(module: string, answerFile: string): { games?: string[]; failure?: string } {
  spawnSync(process.execPath, ['--input-type=module', '--eval', LIST_GAMES, answerFile], {
    cwd: module,
    // The app's own loader would not be found from there.
    env: { ...process.env, NODE_OPTIONS: '' },
    stdio: ['ignore', 'ignore', 'inherit'],
    timeout: 1000 * LOAD_TIMEOUT_SECONDS,
  });
  return existsSync(answerFile)
    ? JSON.parse(readFileSync(answerFile, 'utf8'))
    : { failure: `It ended the process, or took more than ${LOAD_TIMEOUT_SECONDS} seconds.` };
}
