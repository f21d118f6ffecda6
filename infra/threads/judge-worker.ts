/** What one of `verify`'s threads runs. It is built as `dist/judge-worker.js`. */
import { parentPort, workerData } from 'node:worker_threads';
import { type Brief, judgeFor } from '../../domain/audit/judge.ts';
import { adoptHouse } from '../../domain/house.ts';

export interface JudgeData {
  brief: Brief;
  houseUrl: string | null;
}

const { brief, houseUrl }: JudgeData = workerData;
const judge = judgeFor(brief, adoptHouse(houseUrl ? (await import(houseUrl)).default : undefined));
parentPort?.on('message', async (lines) => parentPort?.postMessage(await judge(lines)));
