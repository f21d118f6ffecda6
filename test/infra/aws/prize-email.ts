import { readFile } from 'node:fs/promises';
import { Stack } from 'aws-cdk-lib';
import * as events from 'aws-cdk-lib/aws-events';
import * as targets from 'aws-cdk-lib/aws-events-targets';
import * as sns from 'aws-cdk-lib/aws-sns';
import * as subscriptions from 'aws-cdk-lib/aws-sns-subscriptions';
import { ReelLedger } from '../../../infra/aws/reel-ledger.ts';
import { readAssembly } from './assembly.ts';
import { newApp } from './synthesis.ts';

const MODULES = {
  'aws-cdk-lib/aws-events': events,
  'aws-cdk-lib/aws-events-targets': targets,
  'aws-cdk-lib/aws-sns': sns,
  'aws-cdk-lib/aws-sns-subscriptions': subscriptions,
  'reel-ledger/cdk': { ReelLedger },
};

/** Synthesizes the deployment page's example of an e-mail for each prize, from the page's own text. */
export async function synthesizePrizeEmail() {
  const [, example] = /### An e-mail when a prize is won.*?```ts\n(.*?)```/s.exec(
    await readFile('docs/deploying.md', 'utf8'),
  );
  const app = await newApp();
  const stack = new Stack(app, 'ReelLedger');
  new Function('stack', 'modules', example.replace(/^import (.+) from ('.+');$/gm, 'const $1 = modules[$2];'))(
    stack,
    MODULES,
  );
  return readAssembly(app.synth().directory);
}
