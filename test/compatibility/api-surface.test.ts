import { expect, test } from 'vitest';
import { openApiDocument } from '../../api/openapi/document.ts';
import { surfaceOf } from './api-surface.ts';
import { readFixture } from './table-dump.ts';

const promised = readFixture('api-surface.txt').trimEnd().split('\n');

function lostFrom(document) {
  const surface = new Set(surfaceOf(document));
  return promised.filter((fact) => !surface.has(fact));
}

test('the OpenAPI document has every route and field that it ever had', () => {
  expect(lostFrom(openApiDocument())).toEqual([]);
});

test('a route, a parameter or a field that went missing or changed its type would be noticed', () => {
  const document = structuredClone(openApiDocument());
  const { Player, PlayerEvent } = document.components.schemas;
  delete document.paths['/v1/me'];
  document.paths['/v1/players'].get.parameters.shift();
  Player.properties.walletCents.type = 'string';
  delete PlayerEvent.oneOf[0].oneOf.find((event) => event.properties?.type.const === 'CashedOut').properties
    .amountCents;

  expect(lostFrom(document)).toEqual(
    expect.arrayContaining([
      'GET /v1/me is getMe',
      'GET /v1/players query prefix: string',
      'Player.walletCents: integer',
      'PlayerEvent(CashedOut).amountCents: integer',
    ]),
  );
});
