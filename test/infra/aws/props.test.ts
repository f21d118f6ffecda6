import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

test('every prop has a doc comment with its default, since the manual sends its readers there', () => {
  const source = readFileSync('infra/aws/props.ts', 'utf8');
  const namesIn = (pattern) => [...source.matchAll(pattern)].map(([, name]) => name);
  const props = namesIn(/^ {2}readonly (\w+)/gm);
  expect(props).toContain('managerEmail');
  expect(namesIn(/@default .+\n +\*\/\n {2}readonly (\w+)/g)).toEqual(props);
});
