/** Tells a heading from a name, in a list whose heading the user did not name. */
import { BadInput } from '../failure.ts';
import type { Row } from '../files/csv-rows.ts';

const PEOPLE = 'player|guest|attendee|participant|member|student|employee';
const KINDS_OF_NAME = `${PEOPLE}|full|first|last|given|family|sur|fore|nick|display|user|preferred|your`;

/** Nobody is called this, so it is a heading wherever it stands. */
const SURE_HEADING = new RegExp(`^((${KINDS_OF_NAME})('?s)?[ _-]?){0,2}names?( ?\\(.*\\))?[ :*]*$`, 'i');

/** Somebody could be called this, so it is a heading only at the top. */
const LIKELY_HEADING = new RegExp(
  `(^|[ _-])names?($|[ _:?*(])|^((${PEOPLE})s?( list)?|list of .*|people|person|who|nom|prénom|nombre|nome|naam|namn|navn|vorname|имя|名前|氏名|姓名|이름):?$`,
  'i',
);

/** What stands at the top of the other columns. */
const OTHER_HEADING = /^(e-?mail( address)?|phone|team|table|timestamp|date|age|id|notes?|city|company)$/i;

/** A title and a date may stand above the heading, but not a page of names. */
const MAX_TITLE_ROWS = 4;

export function isSureHeading(cell: string): boolean {
  return SURE_HEADING.test(cell);
}

export function filledCells({ cells }: Row): string[] {
  return cells.filter(Boolean);
}

/** The heading row, if there is one. `namesOf` gives the cells of a row that would make its name. */
export function findHeading(rows: Row[], namesOf: (row: Row) => string[]): Row | undefined {
  const named = rows.filter((row) => namesOf(row).some(Boolean));
  const [first] = named;
  if (!first) return undefined;
  const sure = named.find((row) => namesOf(row).some(isSureHeading));
  const above = sure ? named.slice(0, named.indexOf(sure)) : [];
  if (sure && isTitle(above, sure)) return sure;
  if (namesOf(first).some((cell) => LIKELY_HEADING.test(cell))) return first;

  if (sure) {
    const heading = namesOf(sure).find(isSureHeading);
    throw new BadInput(
      `Line ${sure.line} is the heading "${heading}", so it is unclear whether the lines above it are names. If they are, delete the heading. If not, give --column "${heading}".`,
    );
  }
  if (differsFromTheRest(first, named.slice(1), namesOf(first))) {
    throw new BadInput(
      `Line ${first.line} may be a heading or a title: it reads "${namesOf(first).join(' ').slice(0, 80)}". Give --column with the heading of the names, or add a heading such as Name above them.`,
    );
  }
  return undefined;
}

/** A title is short, and is set apart from the heading by a blank line or by having one cell to its several. */
function isTitle(above: Row[], heading: Row): boolean {
  const last = above.at(-1);
  if (!last) return true;
  const isNarrower = filledCells(heading).length > 1 && above.every((row) => filledCells(row).length === 1);
  return above.length <= MAX_TITLE_ROWS && (isNarrower || last.lastLine < heading.line - 1);
}

/** Whether the other columns suggest that the first row is no person's, as a word above numbers or addresses does. */
function differsFromTheRest(first: Row, rest: Row[], name: string[]): boolean {
  if (rest.length === 0) return false;
  const isData = (cell = '') => /[\d@]/.test(cell);
  const isAboveData = (index: number) =>
    rest.some(({ cells }) => cells[index]) && rest.every(({ cells }) => !cells[index] || isData(cells[index]));
  const hasHeading = first.cells.some(
    (cell, index) =>
      cell !== '' &&
      !name.includes(cell) &&
      (isSureHeading(cell) || OTHER_HEADING.test(cell) || (!isData(cell) && isAboveData(index))),
  );
  return hasHeading || (filledCells(first).length === 1 && rest.every((row) => filledCells(row).length > 1));
}
