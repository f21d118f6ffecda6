/** Preloaded into the real command line, to tell the benchmark of its memory and CPU time. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const STATUS = '/proc/self/status';

/** Undefined except on Linux. */
function statusBytes(field: string): number | undefined {
  const found = existsSync(STATUS) && new RegExp(`${field}:\\s+(\\d+) kB`).exec(readFileSync(STATUS, 'utf8'));
  return found ? Number(found[1]) * 1024 : undefined;
}

/** On Linux, maxRSS starts from the size of the parent. */
const peakBytes = () => statusBytes('VmHWM') ?? process.resourceUsage().maxRSS * 1024;

process.on('message', () => {
  const { user, system } = process.cpuUsage();
  globalThis.gc();
  const { rss, heapUsed } = process.memoryUsage();
  process.send({
    residentBytes: rss,
    ownBytes: statusBytes('RssAnon') ?? rss,
    heapBytes: heapUsed,
    cpuMs: (user + system) / 1000,
  });
});
process.on('disconnect', () => process.kill(process.pid, 'SIGTERM'));
process.channel.unref();

process.on('exit', () => {
  if (process.env.PEAK_FILE) writeFileSync(process.env.PEAK_FILE, String(peakBytes()));
});
