/** The window, in flat arrays that are used again for every spin. */
import { MAX_CELLS, MAX_REELS, MAX_ROWS, MAX_SYMBOLS } from './fields.ts';

// What runs in every spin is written as declared functions, without destructuring. V8 then inlines it, in a bundle too.

/** Cells are numbered reel by reel, each from the top, as if every reel had eight rows. */
export function cellAt(reel: number, row: number): number {
  return reel * 8 + row;
}

export function reelOf(cell: number): number {
  return cell >> 3;
}

export function rowOf(cell: number): number {
  return cell & 7;
}

/** A set of cells, as a bit for each: in one number for the first four reels, and in another for the rest. */
export class Cells {
  private left = 0;
  private right = 0;

  add(cell: number): void {
    if (cell < 32) this.left |= 1 << cell;
    else this.right |= 1 << cell;
  }

  /** `rows` has a bit for each, here and in `rowsOn`. */
  addRows(reel: number, rows: number): void {
    if (reel < 4) this.left |= rows << (8 * reel);
    else this.right |= rows << (8 * reel);
  }

  rowsOn(reel: number): number {
    return ((reel < 4 ? this.left : this.right) >> (8 * reel)) & 255;
  }

  addAll(): void {
    this.left = this.right = -1;
  }

  remove({ left, right }: Cells): void {
    this.left &= ~left;
    this.right &= ~right;
  }

  clear(): void {
    this.left = this.right = 0;
  }
}

/** A set of strips, one for each reel, as indexes into the definition's symbols. */
export class Strips {
  readonly symbols: number[][];
  readonly lengths: Int32Array;
  /** The strips lie end to end, and a stop's place is `reel * span + stop`. */
  readonly span: number;
  readonly places: number;
  /** For each place, the eight symbols from there down: as bytes, and as two words. */
  readonly cells: Uint8Array;
  readonly columns: Int32Array;
  /**
   * For each four symbols, then by place: how many of each come before it, as the bytes of one word. One place's
   * subtracted from a later one's gives the counts between them.
   */
  readonly countsBefore: Int32Array;

  constructor(given: string[][], ids: string[]) {
    this.symbols = given.map((strip) => strip.map((id) => ids.indexOf(id)));
    this.lengths = Int32Array.from(given, ({ length }) => length);
    // A window at the end of a strip wraps round, so each strip goes on for a window more.
    this.span = Math.max(...this.lengths) + MAX_ROWS;
    this.places = given.length * this.span + 1;
    this.cells = new Uint8Array(this.places * MAX_ROWS);
    this.columns = new Int32Array(this.cells.buffer);
    const words = Math.ceil(ids.length / 4);
    this.countsBefore = new Int32Array(words * this.places);

    const one = new Uint8Array(MAX_SYMBOLS);
    const oneAsWords = new Int32Array(one.buffer);
    for (const reel of given.keys()) {
      for (let stop = 0, place = reel * this.span; stop < this.span; stop++, place++) {
        for (let row = 0; row < MAX_ROWS; row++) this.cells[cellAt(place, row)] = this.symbolAt(reel, stop + row);
        one[this.symbolAt(reel, stop)] = 1;
        for (let word = 0, at = place; word < words; word++, at += this.places) {
          this.countsBefore[at + 1] = (this.countsBefore[at] as number) + (oneAsWords[word] as number);
        }
        one[this.symbolAt(reel, stop)] = 0;
      }
    }
  }

  symbolAt(reel: number, stop: number): number {
    const strip = this.symbols[reel] as number[];
    return strip[stop % strip.length] as number;
  }

  /** What the reel shows at this stop, from the top. */
  columnAt(reel: number, stop: number, height: number): number[] {
    const column = [];
    for (let row = 0; row < height; row++) column.push(this.symbolAt(reel, stop + row));
    return column;
  }
}

/** Where a round's chance comes from. Each gives a whole number below `n`. */
export interface Source {
  stop(n: number, reel: number): number;
  /** Any draw that is not a stop. */
  value(n: number): number;
}

export class Grid {
  /** A spin with plain heights lends its own. */
  heights: Uint8Array = new Uint8Array(MAX_REELS);
  /** For each reel, the stop that is its top row. */
  readonly tops = new Int32Array(MAX_REELS);
  /** By cell. What stands below a reel's height means nothing. */
  readonly symbols = new Uint8Array(MAX_CELLS);
  /** By cell: a wild's drawn multiplier, a booster's, or the coins of a hold-and-win symbol. For any other it means nothing. */
  readonly values = new Int32Array(MAX_CELLS);
  /** By symbol: how many cells show it. Only those that the spin's rules ask about are right. */
  readonly counts = new Uint8Array(MAX_SYMBOLS);
  /** Those that have just come into view. */
  readonly newCells = new Cells();
  private readonly symbolWords = new Int32Array(this.symbols.buffer);
  private readonly countWords = new Int32Array(this.counts.buffer);

  constructor(readonly reels: number) {}

  /** Stops each reel, and fills the cells. `counted` has a bit for each word of counts that will be read. */
  land(source: Source, { lengths, span, places, columns, countsBefore }: Strips, counted: number): void {
    const { reels, tops, heights, symbolWords } = this;
    // Most games count only one word, so that is done on the way.
    const first = lowestBit(counted || 1);
    let counts = 0;
    for (let reel = 0; reel < reels; reel++) {
      const stop = source.stop(lengths[reel] as number, reel);
      const height = heights[reel] as number;
      const place = reel * span + stop;
      tops[reel] = stop;
      symbolWords[2 * reel] = columns[2 * place] as number;
      if (height > 4) symbolWords[2 * reel + 1] = columns[2 * place + 1] as number;
      counts = (counts + countsBetween(countsBefore, first * places + place, height)) | 0;
    }
    this.countWords[first] = counts;
    for (let rest = counted & (counted - 1); rest !== 0; rest &= rest - 1) {
      const word = lowestBit(rest);
      counts = 0;
      for (let reel = 0; reel < reels; reel++) {
        const at = word * places + reel * span + (tops[reel] as number);
        counts = (counts + countsBetween(countsBefore, at, heights[reel] as number)) | 0;
      }
      this.countWords[word] = counts;
    }
    this.newCells.addAll();
  }

  /** Puts a symbol in the place of the cell's own. */
  put(cell: number, symbol: number, value: number): void {
    this.count(this.symbols[cell] as number, -1);
    this.count(symbol, 1);
    this.symbols[cell] = symbol;
    this.values[cell] = value;
  }

  count(symbol: number, more: number): void {
    this.counts[symbol] = (this.counts[symbol] as number) + more;
  }

  /** How many cells show one of these symbols, given as a bit for each. */
  countOf(symbols: number): number {
    let count = 0;
    for (let rest = symbols; rest !== 0; rest &= rest - 1) count += this.counts[lowestBit(rest)] as number;
    return count;
  }

  copyCells(from: Grid): void {
    this.symbols.set(from.symbols);
    this.values.set(from.values);
    this.counts.set(from.counts);
  }
}

function countsBetween(countsBefore: Int32Array, at: number, height: number): number {
  return ((countsBefore[at + height] as number) - (countsBefore[at] as number)) | 0;
}

/** The index of the lowest bit that is set. `bits &= bits - 1` clears that bit, so the two walk a set. */
export function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}

export function hasBit(bits: number, index: number): boolean {
  return ((bits >>> index) & 1) === 1;
}

export const bitsOf = (indexes: number[]) => indexes.reduce((bits, index) => bits | (1 << index), 0);

/** A bit for each item that passes. */
export const bitsWhere = <Item>(items: Item[], test: (item: Item, index: number) => unknown) =>
  items.reduce((bits, item, index) => (test(item, index) ? bits | (1 << index) : bits), 0);
