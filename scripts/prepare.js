// npm runs this to pack the package or to install it from git, and also when `npx reel-ledger` first meets a checkout.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

if (process.env.npm_command !== 'exec') {
  run('npm run --silent build && tsc -p scripts/tsconfig.types.json');
} else if (!existsSync('dist/cli.js')) {
  // A build that is already there is left alone: a server may be running from it.
  run('node scripts/install.js && npm run --silent build');
}
