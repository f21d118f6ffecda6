import { expect, test } from 'vitest';
import { withSections } from './page.ts';

const section = (name, text) => `<!-- bench:${name} -->\n\n${text}\n\n<!-- /bench:${name} -->`;

test('only the named section is replaced, dollar signs and all', () => {
  const page = (cost) => `Prose.\n${section('spin', 'old')}\nMore.\n${section('cost', cost)}\n`;
  expect(withSections(page('old'), { cost: '$1.25 $&' })).toBe(page('$1.25 $&'));
});

test('a page without the markers is refused', () => {
  expect(() => withSections('Prose.', { spin: 'new' })).toThrow('<!-- bench:spin -->');
});
