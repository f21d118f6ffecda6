import { BadInput } from '../failure.ts';
import { readTextFile } from './text-file.ts';

/** Common slips, for which the parser's own message names no cause. */
const SLIPS: [RegExp, string][] = [
  [/^```/m, 'it still has the ``` lines of Markdown'],
  [/^[ \t]*\/[/*]/m, 'JSON allows no comments'],
  [/^[ \t{[]*[“”]/m, 'its quotation marks are curly, not straight'],
  [/,\s*[\]}][\s,\]}]{0,100}$/m, 'the last item of a list or an object must have no comma after it'],
];

export async function readJsonFile(path: string): Promise<unknown> {
  return parseJson(await readTextFile(path), path);
}

/** `source` is what to call the text in a message, such as its file's name. */
export function parseJson(text: string, source: string): unknown {
  if (text.trim() === '') throw new BadInput(`${source} is empty.`);
  try {
    // Text that came by way of a web page or a mail is often indented with no-break spaces.
    return JSON.parse(text.replace(/^\p{Zs}+/gmu, (spaces) => ' '.repeat(spaces.length)));
  } catch (error) {
    const { message } = error as SyntaxError;
    const slip = SLIPS.map(([pattern, why]) => ({ index: text.search(pattern), why })).find(({ index }) => index >= 0);
    const position = slip?.index ?? /at position (\d+)/.exec(message)?.[1];
    const where = position === undefined ? '' : `, at line ${text.slice(0, Number(position)).split('\n').length}`;
    const why = slip?.why ?? message.replace(/( in JSON)? at position.*/, '').replace(/\s+/g, ' ');
    throw new BadInput(`${source} is not JSON${where}: ${why}.`);
  }
}
