// npm runs this to pack the package or to install it from git, and also when `npx reel-ledger` first meets a checkout.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

const { npm_command, _PACOTE_NO_PREPARE_, INIT_CWD } = process.env;

/** To install from git, npm runs this twice in its clone: after it installs the dependencies, and again to pack. */
const willRunAgain = _PACOTE_NO_PREPARE_ && INIT_CWD === process.cwd();

if (npm_command === 'exec') {
  // A build that is already there is left alone: a server may be running from it.
  if (!existsSync('dist/cli.js')) run('node scripts/install.js && npm run --silent build');
} else if (!willRunAgain) {
  // `npm pack` in a fresh clone installs nothing by itself.
  if (!existsSync('node_modules')) run('node scripts/install.js');
  run('npm run --silent build && npm run --silent tsc -- -p scripts/tsconfig.types.json');
}
