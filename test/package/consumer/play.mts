// A client developer's and an auditor's program, compiled strictly against the installed package.
import assert from 'node:assert/strict';
import { ApiError, chooseOwnSeed, createClient, exportText, type Player, revealSeeds } from 'reel-ledger/client';
import { type Commit, fold, type PlayerEvent, playerReducer, verify } from 'reel-ledger/domain';

const [url = '', token = ''] = process.argv.slice(2);
const client = createClient({ url, token });
const id = 'me';

await client.enrol({ name: 'Ann' });
await chooseOwnSeed(client, id);
await client.addMoney({ id, amountCents: 100 });
await client.startTurn({ id, games: 1 });
for (const game of ['bandit', 'classic', 'prize'] as const) await client.spin({ id, game });
// @ts-expect-error: the types know the games
await assert.rejects(client.spin({ id, game: 'poker' }), ApiError);
await revealSeeds(client, { player: id });

const player: Player = await client.getPlayer({ id });
const { items } = await client.listCommits({ stream: player.stream });
assert.equal(fold(playerReducer, items as Commit<PlayerEvent>[])?.walletCents, player.walletCents);

const chunks: Uint8Array[] = [];
for await (const text of exportText(client, { player: id })) chunks.push(new TextEncoder().encode(text));
const { ok, draws } = await verify(() => chunks);
console.log(JSON.stringify({ ok, draws }));
