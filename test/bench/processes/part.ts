/** Runs one part of the benchmark, and sends its tables to the parent. */

import { measureBatch } from '../parts/batch.ts';
import { measureColdStart } from '../parts/cold-start.ts';
import { measureCost } from '../parts/cost.ts';
import { measureGrowth } from '../parts/growth.ts';
import { measureJournal } from '../parts/journal.ts';
import { measureKit } from '../parts/kit.ts';
import { measureOdds } from '../parts/odds.ts';
import { measurePrizes } from '../parts/prizes.ts';
import { measureRecovery } from '../parts/recovery.ts';
import { measureServe } from '../parts/serve.ts';
import { measureSize } from '../parts/size.ts';
import { measureSpin } from '../parts/spin.ts';
import { measureTenfold } from '../parts/tenfold.ts';
import { measureVerify } from '../parts/verify.ts';
import { SCALES } from '../scale.ts';

const parts = {
  spin: measureSpin,
  size: measureSize,
  growth: measureGrowth,
  cold: measureColdStart,
  verify: measureVerify,
  serve: measureServe,
  tenfold: measureTenfold,
  batch: measureBatch,
  odds: measureOdds,
  journal: measureJournal,
  prizes: measurePrizes,
  recovery: measureRecovery,
  kit: measureKit,
  cost: measureCost,
};

const [part, scale] = process.argv.slice(2);
process.on('disconnect', () => process.exit());
process.send(await parts[part](SCALES[scale]));
