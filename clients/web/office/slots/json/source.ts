/** JSON as someone wrote it: what is wrong with the text, where each value is, and edits that keep its layout. */
import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { Path } from '../../../../../domain/games/slot/fields.ts';
import { type Fields, isRecord, printed } from './values.ts';

/** A sentence about a stretch of the text. */
export interface Mark {
  from: number;
  to: number;
  message: string;
}

export interface Source {
  /** Null if there are `faults`. */
  document: Fields | null;
  faults: Mark[];
  /** Of the value at a path, or of the nearest one around it that is there. */
  spotOf(path: Path): Omit<Mark, 'message'>;
  /** The text for another document. Only the values that differ are written anew. */
  rewritten(document: Fields): string;
}

const SLIPS: Record<string, string> = {
  InvalidSymbol: 'This is not JSON. Names and text go in straight double quotes.',
  InvalidNumberFormat: 'This is not a number.',
  UnexpectedEndOfNumber: 'This number is not finished.',
  PropertyNameExpected: 'A name in double quotes must come here. The last field has no comma after it.',
  ValueExpected: 'A value must come here. The last of a list has no comma after it.',
  ColonExpected: 'A colon is missing before this.',
  CommaExpected: 'A comma is missing before this.',
  CloseBraceExpected: 'A closing } is missing.',
  CloseBracketExpected: 'A closing ] is missing.',
  EndOfFileExpected: 'The definition has ended before this.',
  InvalidCommentToken: 'JSON allows no comments.',
  UnexpectedEndOfString: 'This text has no closing quote.',
};

/** Deeper than any definition, and far from the end of the stack. */
const MAX_DEPTH = 64;

const spanOf = ({ offset, length }: { offset: number; length: number }) => ({ from: offset, to: offset + length });

/** What `JSON.parse` would drop or change without a word. */
function lossesIn(text: string, root: Node): Mark[] {
  const losses: Mark[] = [];
  function visit(node: Node, depth: number): void {
    if (depth > 2 * MAX_DEPTH) throw new RangeError();
    if (node.type === 'number' && !Number.isSafeInteger(node.value)) {
      const written = text.slice(node.offset, node.offset + node.length);
      if (!Number.isFinite(node.value) || (/^-?\d+$/.test(written) && written !== String(node.value)))
        losses.push({ ...spanOf(node), message: 'This number is too large to keep exactly. Put it in quotes.' });
    }
    const names = node.type === 'object' ? new Set() : null;
    for (const child of node.children ?? []) {
      const name = names && child.children?.[0];
      if (name && names.has(name.value))
        losses.push({ ...spanOf(name), message: `"${name.value}" is given twice. Keep one of them.` });
      names?.add(name?.value);
      visit(child, depth + 1);
    }
  }
  visit(root, 0);
  return losses;
}

function parsed(text: string): { root?: Node | undefined; faults: Mark[] } {
  const whole = (message: string) => ({ faults: [{ from: 0, to: Math.min(1, text.length), message }] });
  try {
    const errors: ParseError[] = [];
    const root = parseTree(text, errors, { disallowComments: true });
    // The errors after the first mostly follow from it.
    const [first] = text.trim() ? errors : [];
    if (first) {
      const message =
        SLIPS[printParseErrorCode(first.error)] ?? 'This text has a character or an escape that JSON forbids.';
      return { faults: [{ ...spanOf(first), message }] };
    }
    return root?.type === 'object'
      ? { root, faults: lossesIn(text, root) }
      : whole('A definition is a JSON object: { … }.');
  } catch (error) {
    if (error instanceof RangeError) return whole('This is nested too deeply.');
    throw error;
  }
}

export function sourceOf(text: string): Source {
  const { root, faults } = parsed(text);
  const document = faults.length === 0 ? JSON.parse(text) : null;

  function spotOf(path: Path): Omit<Mark, 'message'> {
    const node = root && findNodeAtLocation(root, path);
    if (!node) return path.length > 0 ? spotOf(path.slice(0, -1)) : { from: 0, to: 0 };
    const name = node.parent?.type === 'property' ? node.parent.children?.[0] : undefined;
    // To underline the whole of a long list would hide the marks inside it.
    if (node.children) return spanOf(name ?? { offset: node.offset, length: 1 });
    return { from: (name ?? node).offset, to: spanOf(node).to };
  }

  function rewrite(node: Node, before: unknown, after: unknown): string {
    const { from, to } = spanOf(node);
    if (JSON.stringify(before) === JSON.stringify(after)) return text.slice(from, to);
    const namesOf = (value: unknown) => isRecord(value) && JSON.stringify(Object.keys(value));
    if (!namesOf(before) || namesOf(before) !== namesOf(after)) {
      const line = text.slice(text.lastIndexOf('\n', from) + 1, from);
      return printed(after, node === root ? '' : /^\s*/.exec(line)?.[0] || '  ');
    }
    let [written, at] = ['', from];
    for (const field of node.children ?? []) {
      const [name, value] = field.children as [Node, Node];
      written += text.slice(at, value.offset) + rewrite(value, Object(before)[name.value], Object(after)[name.value]);
      at = spanOf(value).to;
    }
    return written + text.slice(at, to);
  }

  function rewritten(next: Fields): string {
    if (!root || !document) return text;
    return text.slice(0, root.offset) + rewrite(root, document, next) + text.slice(spanOf(root).to);
  }
  return { document, faults, spotOf, rewritten };
}
