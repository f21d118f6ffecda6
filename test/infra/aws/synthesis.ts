// Synthesizes in this process, where CDK and its validation are loaded only once.
import { rm } from 'node:fs/promises';
import { App } from 'aws-cdk-lib';
import { onTestFinished } from 'vitest';
import { houseStack } from '../../../infra/aws/stack.ts';
import { assemblyFolder, FLAGS, readAssembly } from './assembly.ts';

/** An empty app, whose folder is removed when the calling test ends. */
export async function newApp(context = FLAGS) {
  const outdir = await assemblyFolder();
  onTestFinished(() => rm(outdir, { recursive: true }));
  return new App({ outdir, context, autoSynth: false });
}

/** The stack with these props. Its folder stays until `remove` is called. */
export async function synthesize(props) {
  const outdir = await assemblyFolder();
  const app = new App({ outdir, context: FLAGS, autoSynth: false });
  houseStack(app, props);
  return { ...(await readAssembly(app.synth().directory)), remove: () => rm(outdir, { recursive: true }) };
}
