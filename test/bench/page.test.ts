import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ON_PAGE, pick, withSections } from './page.ts';

const section = (name, text) => `<!-- bench:${name} -->\n\n${text}\n\n<!-- /bench:${name} -->`;

test('only the named section is replaced, dollar signs and all', () => {
  const page = (cost) => `Prose.\n${section('spin', 'old')}\nMore.\n${section('cost', cost)}\n`;
  expect(withSections(page('old'), { cost: '$1.25 $&' })).toBe(page('$1.25 $&'));
});

test('the page has a marker for each section that is written, and any other section is left out', () => {
  const page = readFileSync('docs/performance.md', 'utf8');
  expect(page.match(/(?<=<!-- bench:)\S+/g)).toEqual(ON_PAGE);
  expect(withSections(page, { 'spin-detail': 'new' })).toBe(page);
});

test('rows are picked by their whole label, and one that is missing is named', () => {
  const rows = [['Equinox, cached'], ['Equinox'], ['Castore']];
  expect(pick(rows, ['Castore', 'Equinox'])).toEqual([['Castore'], ['Equinox']]);
  expect(() => pick(rows, ['Store'])).toThrow('"Store"');
});

test('a page without the markers is refused', () => {
  expect(() => withSections('Prose.', { spin: 'new' })).toThrow('<!-- bench:spin -->');
});
