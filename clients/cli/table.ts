import stringWidth from 'string-width';
import { escapeControls } from './terminal.ts';

const FIGURE = /^-?\$?\d[\d,.]*(e-\d+)?%?$/;

const areFigures = (cells: string[]) => cells.length > 0 && cells.every((cell) => FIGURE.test(cell));

/** Lines of columns that stay straight in any script. A column of figures is set to the right. */
export function table(headings: string[], rows: (string | number)[][]): string[] {
  const measured = [headings, ...rows].map((row) =>
    row.map((cell) => escapeControls(String(cell))).map((text) => ({ text, width: stringWidth(text) })),
  );
  const columns = headings.map((_, index) => ({
    width: measured.reduce((widest, row) => Math.max(widest, row[index]?.width ?? 0), 0),
    isFigures: areFigures(rows.map((row) => String(row[index] ?? '')).filter(Boolean)),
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
