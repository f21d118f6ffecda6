/** Figures as Markdown, and their place in the docs. */

/** Markdown, by name. */
export type Sections = Record<string, string>;

/** The sections that the page has a marker for. The others are only printed. */
export const ON_PAGE = ['spin', 'batch', 'growth', 'cold', 'verify', 'serve', 'odds', 'cost', 'journal'];

export function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** The rows with these labels, for the page. */
export function pick(rows: string[][], labels: string[]): string[][] {
  return labels.map((label) => {
    const row = rows.find(([first]) => first === label);
    if (!row) throw new Error(`No row is labelled "${label}".`);
    return row;
  });
}

export function figure(value: number, decimals = 0): string {
  return value.toLocaleString('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

export function withSections(page: string, sections: Sections): string {
  const shown = Object.entries(sections).filter(([name]) => ON_PAGE.includes(name));
  return shown.reduce((text, [name, section]) => {
    const [opening, closing] = [`<!-- bench:${name} -->`, `<!-- /bench:${name} -->`];
    const [start, end] = [text.indexOf(opening), text.indexOf(closing)];
    if (start < 0 || end < start) throw new Error(`The page lacks ${opening} followed by ${closing}.`);
    return `${text.slice(0, start)}${opening}\n\n${section}\n\n${text.slice(end)}`;
  }, page);
}
