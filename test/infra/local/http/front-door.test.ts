import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { localIdentity } from '../../../../infra/local/sign-in/tokens.ts';
import { startHouse } from '../../../support/house.ts';

const folder = mkdtempSync(join(tmpdir(), 'reel-ledger-'));
const pagesDir = mkdtempSync(join(folder, 'pages-'));
let house;

beforeAll(async () => {
  writeFileSync(join(pagesDir, 'index.html'), '<p>Pages');
  writeFileSync(join(folder, 'private.json'), '{}');
  house = await startHouse({ pagesDir });
});
afterAll(async () => {
  await house.stop();
  rmSync(folder, { recursive: true });
});

/** Unlike fetch, this sends any path and any Host header as given. It always goes to the test's own server. */
function send(path, { method = 'GET', headers = {}, body = undefined } = {}) {
  return new Promise((resolve, reject) => {
    const sent = request(house.url, { path, method, headers }, async (response) => {
      resolve({ status: response.statusCode, headers: response.headers, text: await text(response) });
    });
    sent.on('error', reject).end(body);
  });
}

const askToken = (body, headers = {}) => send('/local/tokens', { method: 'POST', body: JSON.stringify(body), headers });

test('a token carries its subject and roles to the handler', async () => {
  const { accessToken } = JSON.parse((await askToken({ subject: 'zoë', roles: ['auditor', 'attendant'] })).text);
  const me = await send('/v1/me', { headers: { authorization: `Bearer ${accessToken}` } });
  expect(JSON.parse(me.text)).toEqual({ subject: 'zoë', roles: ['attendant', 'auditor'], playerId: null });
});

test('a bad request for a token names its field', async () => {
  const { status, text } = await askToken({ roles: ['admin'] });
  expect([status, JSON.parse(text).errors.map((error) => error.path)]).toEqual([400, ['subject', 'roles.0']]);
});

test("a missing, altered or foreign token gets the gateway's own 401", async () => {
  const [header, , signature] = (await house.token('ann')).split('.');
  const altered = [header, (await house.token('ann', 'manager')).split('.')[1], signature].join('.');
  const foreign = await (await localIdentity('the key of another house')).issue({ subject: 'ann', roles: [] });
  for (const headers of [{}, { authorization: `Bearer ${altered}` }, { authorization: `Bearer ${foreign}` }]) {
    expect(await send('/v1/me', { headers })).toMatchObject({ status: 401, text: '{"message":"Unauthorized"}' });
  }
});

test.each([
  [{ host: 'rebound.example' }, 403],
  [{ host: '127.0.0.1.rebound.example' }, 403],
  [{ origin: 'https://elsewhere.example' }, 403],
  [{ origin: 'null' }, 403],
  [{ origin: 'http://127.0.0.1:1' }, 403],
  [{ host: 'localhost:3000', origin: 'http://localhost:3000' }, 200],
])('asking for a token with %j gets a %i', async (headers, status) => {
  expect((await askToken({ subject: 'ann' }, headers)).status).toBe(status);
});

test.each([
  ['Forwarded', 'for=192.0.2.7'],
  ['X-Forwarded-For', '127.0.0.1'],
  ['X-Forwarded-For', ''],
  ['X-Forwarded-Host', 'slots.example'],
  ['X-Forwarded-Proto', 'https'],
  ['X-Real-IP', '192.0.2.7'],
  ['Via', '1.1 proxy'],
])('a request with %s: %s gets no token and hears why, but may use one that it has', async (name, value) => {
  const { status, text } = await askToken({ subject: 'eve', roles: ['manager'] }, { [name]: value });
  expect([status, JSON.parse(text).detail]).toEqual([
    403,
    expect.stringContaining(`"${name.toLowerCase()}", so it came through a proxy`),
  ]);
  const headers = { [name]: value, authorization: `Bearer ${await house.token('ann')}` };
  expect((await send('/v1/me', { headers })).status).toBe(200);
});

test("an unknown route or method gets the gateway's own 404", async () => {
  for (const [method, path] of [
    ['GET', '/v1/nope'],
    ['DELETE', '/v1/health'],
    ['GET', '/v1/health/'],
    ['POST', '/'],
  ]) {
    expect(await send(path, { method })).toMatchObject({ status: 404, text: '{"message":"Not Found"}' });
  }
});

test('path parameters arrive decoded', async () => {
  const headers = { authorization: `Bearer ${await house.token('ann')}` };
  expect((await send('/v1/streams/%72ules/commits', { headers })).status).toBe(200);
  expect((await send('/v1/streams/%ff/commits', { headers })).status).toBe(403);
});

test('pages come with a strict policy, and nothing outside their folder is served', async () => {
  const page = await send('/');
  expect([page.text, page.headers['content-security-policy']]).toEqual([
    '<p>Pages',
    expect.stringContaining("default-src 'none'"),
  ]);
  expect((await send('/sign-in.json')).text).toBe('{"kind":"local"}');
  for (const path of ['/../private.json', '/%2e%2e/private.json', '/..%2fprivate.json', '/..\\private.json']) {
    expect((await send(path)).status, path).toBe(404);
  }
});
