/** Works out one game's odds from a cold start, then times its simulation on one thread. */
import { SlotDefinition } from '../../../domain/games/slot/definition.ts';
import { slotOdds } from '../../../domain/games/slot/odds/sheet.ts';
import { playBlocks } from '../../../domain/games/slot/odds/simulated/blocks.ts';
import { Simulation } from '../../../domain/games/slot/odds/simulated/simulate.ts';
import { FREE_SPINS } from '../../../domain/games/slot/odds/tally.ts';
import { finish } from '../../../domain/games/slot/odds/work.ts';
import { median } from '../rounds.ts';
import { SLOT_GAMES } from '../slot-games.ts';

const definition = SlotDefinition.parse(SLOT_GAMES[process.argv[2]]());
const startedMs = performance.now();
const { marginPercent, rtpPercent } = slotOdds(definition);
const ms = performance.now() - startedMs;
const megabytes = process.resourceUsage().maxRSS / 1024;

// Without strata, each round counts once, so the spins are as many as the tally says.
const { plan: planned } = finish(Simulation.plan(definition, undefined, 1e8, '')).sample;
const plan = { ...planned, isSplit: false, rounds: [Math.ceil(1e8 / planned.roundWork)] };
const rates = Array.from({ length: 15 }, (_, first) => {
  const fromMs = performance.now();
  const [{ means }] = playBlocks(definition, { plan, first, count: 1 });
  return (1000 * plan.rounds[0] * (1 + means[FREE_SPINS])) / (performance.now() - fromMs);
});
process.on('disconnect', () => process.exit());
process.send({ ms, megabytes, spinsPerSecond: median(rates), margin: marginPercent && marginPercent / rtpPercent });
