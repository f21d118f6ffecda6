import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Without code blocks, in which `#` starts a comment and `](` is no link. */
const proseOf = (file) => readFileSync(file, 'utf8').replace(/```.*?```/gs, '');

/** As GitHub makes them from the headings. */
const anchorsOf = (file) =>
  [...proseOf(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

/** The relative links of a page that lead to no file within `root`, or to no heading of that file. */
export function brokenLinks(root: string, page: string): string[] {
  return [...proseOf(join(root, page)).matchAll(/\]\((?!https?:)(([^)#]*)#?([^)]*))\)/g)]
    .filter(([, , path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      const file = join(root, target);
      return target.startsWith('..') || !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
    })
    .map(([, link]) => `${page}: ${link}`);
}
