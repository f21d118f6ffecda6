import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Validator } from '@seriousme/openapi-schema-validator';
import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import openapiTS, { astToString } from 'openapi-typescript';
import { tsImport } from 'tsx/esm/api';
import ts from 'typescript';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { createClient } from '../../api/client/client.ts';
import { openApiDocument } from '../../api/openapi/document.ts';
import { PROBLEM_CODES } from '../../api/problems.ts';
import { routeList } from '../../api/routes.ts';
import { defineHouse } from '../../domain/house.ts';
import { failWhen, startHouse, winPrize } from '../support/house.ts';
import { rulesWith } from '../support/player.ts';
import { HARBOUR } from '../support/slots.ts';
import { DICE, DICE_HOUSE, dice, publishSections } from '../support/studio.ts';

let house;
let document;
let operations;
const ajv = addFormats(new Ajv({ strict: false }));

beforeAll(async () => {
  const failsOnOne = (given) => (given.choice.face === 1 ? null : dice.play(given));
  house = await startHouse({ definition: defineHouse({ games: { [DICE]: { ...dice, play: failsOnOne } } }) });
  document = await (await fetch(`${house.url}/v1/openapi.json`)).json();
  ajv.addSchema(document, 'api');
  operations = new Map(
    Object.values(document.paths)
      .flatMap(Object.values)
      .map((operation) => [operation.operationId, operation]),
  );
});
afterAll(() => house.stop());

function expectValid({ schema }, value, what) {
  ajv.validate(`api${schema.$ref}`, value);
  expect(ajv.errors, what).toBeNull();
}

test('is valid OpenAPI 3.1, by an outside validator', async () => {
  const validator = new Validator();
  expect(await validator.validate(structuredClone(document))).toEqual({ valid: true });
  expect(validator.version).toBe('3.1');
  expect(validator.resolveRefs().paths).toBeDefined();
});

test('has every route, with examples that fit their schemas', () => {
  expect([...operations.keys()].sort()).toEqual(routeList.map(([name]) => name).sort());
  for (const [name, { requestBody, responses }] of operations) {
    for (const part of [requestBody, responses[200] ?? responses[201]].filter(Boolean)) {
      for (const content of Object.values(part.content)) expectValid(content, content.example, name);
    }
  }
});

test("has a house's own games, and in the default house no trace of any", () => {
  const { Rules, Odds, SpinRequest } = document.components.schemas;
  const fits = (name, value) => ajv.validate(`api#/components/schemas/${name}`, value);
  expect([Rules, Odds].map(({ properties }) => DICE in properties)).toEqual([true, true]);
  expect(SpinRequest.properties.game.anyOf).toContainEqual({ type: 'string', const: DICE });
  expect([6, 7].map((face) => fits('SpinRequest', { game: DICE, choice: { face } }))).toEqual([true, false]);
  expect([5, 0].map((pays) => fits('Rules', rulesWith({ [DICE]: { open: true, pays } })))).toEqual([true, false]);
  const { schemas } = openApiDocument().components;
  expect(JSON.stringify(schemas)).not.toMatch(/"outcome"/);
  expect(JSON.stringify(schemas.Odds)).not.toMatch(/"marginPercent"/);
  const { paths } = openApiDocument(defineHouse({ ...DICE_HOUSE.parts, without: ['classic'] }));
  const { example } = paths['/v1/players/{id}/spins'].post.requestBody.content['application/json'];
  expect(example).toEqual({ game: DICE, choice: { face: 6 } });
});

test('describes what the API really answers, on every route and for every error code', async () => {
  const seen = new Set();
  /** Calls a route, and holds its answer against the document. */
  function checked(token) {
    return new Proxy(
      {},
      {
        get: (_, name) => async (input, options) => {
          let response;
          const keep = async (...request) => {
            const answer = await fetch(...request);
            response ??= answer.clone();
            return answer;
          };
          await createClient({ url: house.url, token: await token, attempts: 1, fetch: keep })
            [name](input, options)
            .catch(() => {});
          const [mediaType] = response.headers.get('content-type').split(';');
          const body = await (mediaType === 'text/plain' ? response.text() : response.json());
          if (response.ok && body.receipt) expect(response.headers.has('signed-receipt'), name).toBe(true);
          const content = operations.get(name).responses[response.status].content[mediaType];
          expectValid(content, body, name);
          if (body.code) expect(Object.keys(content.examples), name).toContain(body.code);
          seen.add(body.code ?? (response.ok ? name : 'gateway'));
          return body;
        },
      },
    );
  }
  const mia = checked(house.token('mia', 'manager'));
  const id = 'me';

  await mia.getPlayer({ id });
  const { stream } = (await mia.enrol({ name: 'Mia' })).player;
  await mia.enrol({ name: 'Mia' });
  await mia.addWalkIn({ name: 'Mia' });
  await mia.addWalkIn({ name: 'Bo' });
  for (const game of ['bandit', 'prize', 'poker', 'classic']) await mia.spin({ id, game });
  await mia.addMoney({ id, amountCents: 500 }, { key: 'k' });
  await mia.changeBet({ id, amountCents: 50 }, { key: 'k' });
  await mia.changeBet({ id, amountCents: 50 });
  await mia.spin({ id, game: 'bandit' });
  await mia.spin({ id, game: 'bandit', stakeCents: 51 });
  const { prize } = await winPrize(mia, id);
  for (const note of ['Blue', undefined, 'x'.repeat(20_000)]) await mia.redeemPrize({ id, prize, note });
  await mia.previewSlot({ definition: HARBOUR });
  for (const revision of [0, 0]) await mia.publishSlot({ game: 'harbour', revision, open: true, definition: HARBOUR });
  for (const game of ['harbour', 'poker']) await mia.getSlot({ game });
  await mia.spin({ id, game: 'harbour', count: 40 });
  await mia.grantCredit({ id, amountCents: 1, reason: 'Luck' });
  await mia.restock({ prize, quantity: 3 });
  const { player: cy } = await mia.addWalkIn({ profile: { displayName: 'Cy', ref: '7' } });
  const onCy = (name, fields) => mia[name]({ id: cy.id, ...fields });
  await onCy('chargeCredit', { amountCents: 1, reason: 'A hat' });
  for (const maxStakeCents of [1, 2]) await onCy('setLimits', { maxStakeCents });
  await onCy('spin', { game: 'classic' });
  await onCy('startTurn', { games: 1 });
  await house.booked();
  await mia.listOpenTurns();
  for (const version of [1, undefined]) await onCy('voidTurn', { reason: 'Gone', version });
  await onCy('startBreak', { days: 1 });
  await onCy('claimBonus');
  await onCy('changeSuspension', { suspended: true, reason: 'Rude' });
  for (const name of ['claimBonus', 'getLimits', 'getProfile']) await onCy(name);
  await onCy('setProfile', { displayName: 'Cyrus' });
  await onCy('eraseProfile');
  await onCy('setProfile', { displayName: 'Cyrus' });
  await winPrize(mia, id);
  const rules = rulesWith({ dailyBonusCents: 5, bandit: { open: false }, prize: { maxGames: 5, turnsPerDay: 1 } });
  await mia.previewRules({ rules, visitors: 100 });
  for (const revision of [0, 0]) await mia.publishRules({ revision, rules });
  await mia.spin({ id, game: 'bandit' });
  await mia.claimBonus({ id });
  for (const games of [6, 1]) await mia.startTurn({ id, games });
  house.clock.offsetMs = 86_400_000;
  for (const games of [2, 2]) await mia.startTurn({ id, games });
  house.clock.offsetMs = 0;
  await mia.spin({ id, game: 'classic' });
  await mia.getFeed({ cursor: Buffer.from('["feed",[1,0,"another root"]]').toString('base64url') });
  for (const reason of ['Wrong', 'Again']) await mia.correctClock({ id, reason });
  await mia.rotateSeed({ id });
  await mia.spin({ id, game: 'classic' });
  for (const name of ['getPlayer', 'getReport', 'listTurns', 'cashOut', 'removePlayer', 'cashOut'])
    await mia[name]({ id });
  await house.booked();
  for (const name of [
    'getMe',
    'listPlayers',
    'resetPrizeTotals',
    'getPrizeTotals',
    'getGames',
    'listSlots',
    'listOwedPrizes',
    'getFeed',
    'listJournal',
    'getDailyTotals',
    'listStaffActions',
    'listErasures',
    'getStatus',
    'reconcile',
    'rebuild',
    'listStreams',
    'getKeys',
    'getCheckpoint',
    'getHealth',
    'getOpenApi',
  ])
    await mia[name]();
  for (const name of [stream, 'prizes', 'rules', 'slot-harbour']) await mia.listCommits({ stream: name });
  await mia.getLeaderboard({ board: 'biggest-win' });
  await mia.getConsistencyProof({ from: 1, to: 2 });
  const [{ id: day }] = (await mia.listViewRows({ view: 'daily-totals' })).items;
  for (const row of [day, 'none']) await mia.getViewRow({ view: 'daily-totals', id: row });
  await mia.rebuildView({ view: 'daily-totals', generation: 0 });
  await publishSections(mia, { [DICE]: { open: true, pays: 5 } });
  const di = checked(house.token('di'));
  await di.enrol({ name: 'Di' });
  for (const face of [1, 6]) await di.spin({ id, game: DICE, choice: { face } });
  await di.getReport({ id });
  await checked(house.token('ann')).listStreams();
  await checked('expired').getMe();
  await failWhen(
    house.wire,
    () => true,
    async () => Promise.reject(await mia.getMe()),
  );

  // These two take an ID token and a stream of four million commits; their shape is that of the others.
  const elsewhere = ['unauthorized', 'limit_reached'];
  expect([...seen, ...elsewhere].sort()).toEqual([...operations.keys(), ...PROBLEM_CODES, 'gateway'].sort());
  for (const code of elsewhere) expect(JSON.stringify(operations.get('spin').responses)).toContain(`"${code}":`);
});

test('a client that an outside generator makes from it compiles strictly, and plays', async () => {
  mkdirSync('node_modules/.cache', { recursive: true });
  const folder = mkdtempSync(join(process.cwd(), 'node_modules/.cache/generated-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'api.d.mts'), astToString(await openapiTS(document)));
  writeFileSync(
    join(folder, 'play.mts'),
    `import createClient from 'openapi-fetch';
     import type { paths } from './api.mjs';
     export async function play(baseUrl: string, token: string): Promise<number[] | undefined> {
       const api = createClient<paths>({ baseUrl, headers: { authorization: 'Bearer ' + token } });
       await api.POST('/v1/players/me', { body: { name: 'Generated' } });
       const params = { path: { id: 'me' }, header: { 'Idempotency-Key': 'first' } };
       const { data } = await api.POST('/v1/players/{id}/spins', { params, body: { game: 'classic' } });
       const event = data?.events[0];
       if (event?.type === 'Spun' && 'choice' in event) {
         await api.POST('/v1/players/{id}/spins', { params, body: { game: event.game, choice: { face: event.choice.face } } });
         // @ts-expect-error: it knows the fields of a choice
         await api.POST('/v1/players/{id}/spins', { params, body: { game: event.game, choice: { face: 'six' } } });
       }
       if (data && event?.type === 'Spun' && 'winCents' in event) return [data.player.walletCents, event.winCents];
     }`,
  );
  const options = { strict: true, noEmit: true, skipLibCheck: true, types: [], module: ts.ModuleKind.NodeNext };
  const diagnostics = ts.getPreEmitDiagnostics(ts.createProgram([join(folder, 'play.mts')], options));
  expect(diagnostics.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))).toEqual([]);

  const { play } = await tsImport(join(folder, 'play.mts'), import.meta.url);
  const [walletCents, winCents] = await play(house.url, await house.token('generated'));
  expect(walletCents).toBe(9900 + winCents);
});
