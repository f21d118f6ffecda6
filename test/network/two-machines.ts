// A laptop and a tablet on a network of their own: two Linux network namespaces, joined by a veth pair.
// The test process is the laptop, in the namespace that `npm run test:network` makes for it.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findBrowser } from '../support/browser.ts';

export const LAPTOP = '192.168.77.1';
export const LAPTOP_V6 = 'fd77::1';
export const TABLET = '192.168.77.2';

const REQUEST = `
const { url, body, ...options } = JSON.parse(process.argv[1]);
const done = (result) => console.log(JSON.stringify(result));
require(new URL(url).protocol.slice(0, -1))
  .request(url, options, async (answer) => done({ status: answer.statusCode, body: await require('stream/consumers').json(answer) }))
  .on('error', ({ code }) => done({ error: code }))
  .end(JSON.stringify(body));`;

export async function connectTablet() {
  const run = (line) => execFileSync('sh', ['-ec', line], { encoding: 'utf8' });
  if (JSON.parse(run('ip -json address')).some(({ addr_info }) => addr_info.length > 0)) {
    throw new Error('This test changes the network, so it needs a namespace of its own. Run "npm run test:network".');
  }
  // The tablet's namespace lasts until this process's input ends.
  const holder = spawn('unshare', ['--net', 'sh', '-c', 'echo ready; exec cat'], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  await once(holder.stdout, 'data');
  const enter = `--net=/proc/${holder.pid}/ns/net`;
  run(`
    ip link set lo up
    ip link add laptop type veth peer name tablet netns ${holder.pid}
    ip address add ${LAPTOP}/24 dev laptop
    ip address add ${LAPTOP_V6}/64 dev laptop nodad
    ip link set laptop up
    nsenter ${enter} ip link set lo up
    nsenter ${enter} ip address add ${TABLET}/24 dev tablet
    nsenter ${enter} ip address add fd77::2/64 dev tablet nodad
    nsenter ${enter} ip link set tablet up`);

  const folder = mkdtempSync(join(tmpdir(), 'reel-ledger-test-'));
  const chromium = join(folder, 'chromium');
  const script = `#!/bin/sh\nexec nsenter ${enter} '${findBrowser()}' --no-proxy-server "$@"\n`;
  writeFileSync(chromium, script, { mode: 0o700 });

  return {
    /** A program that starts Chromium on the tablet. */
    chromium,
    /** Gives `{ status, body }`, or `{ error }`. The options are those of `http.request`, and a JSON `body`. */
    async request(url, options = {}) {
      const args = [enter, process.execPath, '-e', REQUEST, JSON.stringify({ url, ...options })];
      return JSON.parse((await promisify(execFile)('nsenter', args)).stdout);
    },
    disconnect() {
      holder.stdin.end();
      rmSync(folder, { recursive: true });
    },
  };
}
