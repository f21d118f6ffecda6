// The built command, as a process of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createClient } from '../../api/client/client.ts';
import { LOCAL_TOKENS_PATH } from '../../api/sign-in/settings.ts';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/** A data folder on which `serve` can be run again and again. `discard` ends every run, and removes it. */
export function dataFolder(cli = CLI, flags = ['--no-samples']) {
  const path = mkdtempSync(join(tmpdir(), 'reel-ledger-'));
  const runs = [];

  /** With `maxFileBytes`, the system refuses any write past that size, as it does on a full disk. */
  function launch({ maxFileBytes = undefined } = {}) {
    const limit = maxFileBytes === undefined ? '' : `ulimit -S -f ${maxFileBytes / 512};`;
    const command = [process.execPath, cli, 'serve', '--port', '0', '--data', path, ...flags];
    const run = watch(spawn('sh', ['-c', `${limit} exec "$@"`, 'sh', ...command], { stdio: 'pipe' }));
    runs.push(run);
    return run;
  }

  async function serve(options = {}) {
    const run = launch(options);
    const [url] = await run.says(/http:\/\/127\.0\.0\.1:\d+(?=\s)/);
    const body = JSON.stringify({ subject: 'mia', roles: ['manager'] });
    const { accessToken: token } = await (await fetch(url + LOCAL_TOKENS_PATH, { method: 'POST', body })).json();
    return { ...run, url, token, manager: createClient({ url, token, attempts: 1 }) };
  }

  async function discard() {
    await Promise.all(runs.map((run) => run.end('SIGKILL')));
    rmSync(path, { recursive: true });
  }
  return { path, launch, serve, discard };
}

function watch(child) {
  let output = '';
  const closed = once(child, 'close').then(([code]) => code);
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text) => {
      output += text;
      child.emit('output');
    });
  }
  return {
    pid: child.pid,
    closed,
    output: () => output,
    /** Waits until it has printed this, and throws if it ends first. */
    says: (pattern) =>
      new Promise((resolve, reject) => {
        const look = () => pattern.test(output) && resolve(pattern.exec(output));
        child.on('output', look);
        closed.then(() => reject(new Error(`serve ended without saying ${pattern}:\n${output}`)));
        look();
      }),
    /** Gives the exit code. */
    end(signal = 'SIGTERM') {
      child.kill(signal);
      return closed;
    },
  };
}
