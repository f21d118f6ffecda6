import stringWidth from 'string-width';
import { escapeControls } from './terminal.ts';

const FIGURE = /^-?\$?\d[\d,.]*(e-\d+)?%?$/;

/** Lines of columns that stay straight in any script. A column of figures is set to the right. */
export function table(headings: string[], rows: string[][]): string[] {
  const measured = [headings, ...rows].map((row) =>
    row.map(escapeControls).map((text) => ({ text, width: stringWidth(text) })),
  );
  const columns = headings.map((_, index) => ({
    width: measured.reduce((widest, row) => Math.max(widest, row[index]?.width ?? 0), 0),
    isFigures: rows.some((row) => row[index]) && rows.every((row) => !row[index] || FIGURE.test(row[index])),
  }));
  return measured.map((row) =>
    columns
      .map(({ width, isFigures }, index) => {
        const cell = row[index] ?? { text: '', width: 0 };
        const padding = ' '.repeat(width - cell.width);
        return isFigures ? padding + cell.text : cell.text + padding;
      })
      .join('  ')
      .trimEnd(),
  );
}
