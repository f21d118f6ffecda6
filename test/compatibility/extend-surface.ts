// Adds the API's new routes and fields to what is promised, and removes nothing:
// npx tsx test/compatibility/extend-surface.ts
import { appendFileSync } from 'node:fs';
import { openApiDocument } from '../../api/openapi/document.ts';
import { surfaceOf } from './api-surface.ts';
import { fixtureUrl, readFixture } from './table-dump.ts';

const promised = new Set(readFixture('api-surface.txt').split('\n'));
const added = surfaceOf(openApiDocument()).filter((fact) => !promised.has(fact));
appendFileSync(fixtureUrl('api-surface.txt'), added.map((fact) => `${fact}\n`).join(''));
console.log(`Added ${added.length} lines.`);
