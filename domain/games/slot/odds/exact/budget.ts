/** The work would pass its bound. */
export class TooMuchWork extends Error {}

/** What each kind of step costs, in about nanoseconds. Steps are counted and not timed, so every machine gives the same answer. */
export const COST = {
  run: 8,
  column: 40,
  branch: 700,
  sort: 3,
  state: 3000,
  tally: 70,
  runNumber: 150,
  scatterState: 500,
  wholeColumn: 300,
  weight: 200,
  lineNode: 2000,
  lineRun: 500,
};

/** For one set of strips. It also bounds the memory, to about 400 MB, since nothing is kept without a step. */
export const DISTRIBUTION_WORK = 2_200_000_000;

/** Each is for all of a definition's strips together. */
export const FREE_SPINS_WORK = 1_400_000_000;
export const RETURN_WORK = 1_500_000_000;

/** For one set of pays. */
export const LINE_GRAPH_WORK = 1_000_000_000;

export class Budget {
  spent = 0;

  constructor(private readonly most: number) {}

  spend(work: number): void {
    this.spent += work;
    if (this.spent > this.most) throw new TooMuchWork();
  }
}
