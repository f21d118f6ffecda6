import { BadInput } from './failure.ts';

/** `source` is what to call the text in a message, such as its file's name. */
export function parseJson(text: string, source: string): unknown {
  if (text.trim() === '') throw new BadInput(`${source} is empty.`);
  try {
    // Text that came by way of a web page or a mail is often indented with no-break spaces.
    return JSON.parse(text.replace(/^\p{Zs}+/gmu, (spaces) => ' '.repeat(spaces.length)));
  } catch (error) {
    const { message } = error as SyntaxError;
    const position = /at position (\d+)/.exec(message)?.[1];
    const where = position ? `, at line ${text.slice(0, Number(position)).split('\n').length}` : '';
    const why = /[“”]/.test(text) && !text.includes('"') ? 'its quotation marks are curly, not straight' : message;
    throw new BadInput(
      `${source} is not JSON${where}: ${why.replace(/( in JSON)? at position.*/, '').replace(/\s+/g, ' ')}.`,
    );
  }
}
