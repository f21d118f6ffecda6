/** What `work` gives, or null if it throws an error of this kind. Any other error passes through. */
export function unlessThrown<Result>(kind: new (...given: never[]) => Error, work: () => Result): Result | null {
  try {
    return work();
  } catch (error) {
    if (error instanceof kind) return null;
    throw error;
  }
}
