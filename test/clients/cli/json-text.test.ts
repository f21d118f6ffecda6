import { expect, test } from 'vitest';
import { parseJson } from '../../../clients/cli/files/json-text.ts';

test.each([
  ['```json\n{}\n```', 'line 1: it still has the ``` lines'],
  ['{\n  // For the fair\n  "a": 1\n}', 'line 2: JSON allows no comments'],
  ['{\n  "a": 1,\n  “b”: 2\n}', 'line 3: its quotation marks are curly'],
  ['{\n  "a": [1],\n}', 'line 2: the last item'],
  ['{\n  "a": "“b”, //c"\n  "d": 1\n}', 'line 3: Expected'],
])('%j is refused with its line and cause', (text, sentence) => {
  expect(() => parseJson(text, 'rules.json')).toThrow(`rules.json is not JSON, at ${sentence}`);
});

// A pattern that backtracks takes minutes over this, and the test then ends by its timeout.
test('a long line of commas and brackets is refused like any other', () => {
  expect(() => parseJson(`${',]'.repeat(500_000)}x`, 'rules.json')).toThrow('rules.json is not JSON');
});
