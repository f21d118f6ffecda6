// Prints the resident memory of `serve` between rounds of rude clients: npx tsx test/process/rude-memory.ts
import { execFileSync } from 'node:child_process';
import { dial, flood, hangUp, wholeRequest } from './rude-clients.ts';
import { dataFolder } from './serve-process.ts';

const ROUNDS = 20;

const folder = dataFolder();
try {
  const house = await folder.serve();
  const residentMb = () => Math.round(Number(execFileSync('ps', ['-o', 'rss=', '-p', String(house.pid)])) / 1024);
  const unfinished = wholeRequest(house, '/players', { name: 'x'.repeat(10_000) }).slice(0, -1);
  console.log(`At the start: ${residentMb()} MB`);
  for (let round = 1; round <= ROUNDS; round++) {
    const slow = await Promise.all(Array.from({ length: 200 }, () => dial(house)));
    await Promise.all(slow.map(({ write }) => write(unfinished)));
    for (let count = 0; count < 500; count++) await hangUp(house, unfinished, 'destroy');
    await flood(house, { isChunked: round % 2 === 0 });
    for (const { socket } of slow) socket.destroy();
    await house.manager.listPlayers();
    console.log(`After round ${round}: ${residentMb()} MB`);
  }
} finally {
  await folder.discard();
}
