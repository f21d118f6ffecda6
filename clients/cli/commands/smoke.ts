import { API_PREFIX } from '../../../api/routes.ts';
import { CliCommand } from '../command.ts';
import type { ConnectionOptions } from '../connection.ts';
import { EXIT_FAILED } from '../failure.ts';
import { EXIT_INTERRUPTED, interruption } from '../interruption.ts';
import { Probe } from '../smoke/probe.ts';
import { runSteps, type StepResult } from '../smoke/run-steps.ts';
import { TestPlayer } from '../smoke/test-player.ts';
import { jsonToStdout, toStderr, toStdout, warn } from '../terminal.ts';
import { wholeNumberFrom } from '../usage.ts';

export const smokeCommand = new CliCommand('smoke')
  .summary('try a house end to end, and name the part that fails')
  .description(`\
Try a running house end to end, and name the part that fails. It signs in, adds
a player named "Smoke test ...", plays once, retries under the same key, waits
for the journal and the views, checks the signatures, verifies the player's
export, and removes them. Needs a manager.

The player's few commits stay in the history for good. It never plays the prize
game. If no other game is open, a grant stands in for the spin.

It stops at the first step that fails, names the stack outputs to look at, and
exits with 1. It removes its player then too, and after Ctrl-C. By default it
ends in about a minute at most, even if a part hangs.`)
  .withConnection()
  .option('--timeout <seconds>', 'the longest that one step may take', wholeNumberFrom(1, 600), 20)
  .withJson('print { ok, player, steps } as JSON')
  .examples('smoke', 'smoke --url https://d111111abcdef8.cloudfront.net --json')
  .action(smoke);

async function smoke(options: ConnectionOptions & { timeout: number; json?: true }): Promise<void> {
  const { url, timeout, json } = options;
  const [probe, interrupted, say] = [new Probe(options), interruption(), json ? toStderr : toStdout];
  const player = new TestPlayer(probe.client);
  say([
    `This adds the player "${player.name}" to ${url}, grants them one stake, plays it, and removes them.`,
    "That stays in the history for good, and shows in the day's totals and the staff actions. It wins no prize.",
    '',
  ]);

  const steps: StepResult[] = [];
  function onStep(result: StepResult): void {
    steps.push(result);
    say(stepLines(result), result.ok ? undefined : 'red');
  }
  await runSteps({ probe, player, stepMs: timeout * 1000, interrupted, onStep });

  const failed = steps.find((step) => !step.ok);
  const ok = !failed && !interrupted.aborted;
  const { name, id, state } = player;
  if (!ok) process.exitCode = interrupted.aborted ? EXIT_INTERRUPTED : EXIT_FAILED;
  if (json) jsonToStdout({ ok, player: state === 'not added' ? null : { name, id, state }, steps });
  const ending = failed ? `The step "${failed.step}" failed.` : 'Interrupted.';
  if (ok) say(['', `${url} works.`], 'green');
  else say(['', state === 'not added' ? `${ending} Nothing was written.` : ending], 'red');
  if (failed?.request?.id && url.startsWith('http:')) say('A local house has one log: what "serve --log" prints.');
  if (state === 'added' || state === 'maybe added') warn(removalLines(url, player));
}

function stepLines({ step, ok, detail, request, lookAt }: StepResult): string[] {
  const line = `${ok ? 'ok    ' : 'FAILED'} ${step.padEnd(10)}  ${detail}`;
  const asked = request && [request.route, request.status, request.id && `request-id ${request.id}`].filter(Boolean);
  const hints = [asked && `Request: ${asked.join(', ')}`, lookAt && `On AWS, look at ${lookAt}`];
  return [line, ...hints.flatMap((hint) => (hint ? `       ${hint}` : []))];
}

function removalLines(url: string, { name, id, state }: TestPlayer): string[] {
  return [
    `"${name}" may still be on the roster. Once the house answers, remove them with:`,
    // That finishes an addition which got only as far as claiming the name.
    ...(state === 'maybe added' ? [`  reel-ledger reconcile --url ${url}`] : []),
    `  curl -X DELETE -H "Authorization: Bearer $(reel-ledger token --url ${url})" ${url}${API_PREFIX}/players/${id}`,
  ];
}
