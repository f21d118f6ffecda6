/** Work that outlives its client's connection, so that closing the server does not wait for it. */
export class UnderWay {
  private readonly running = new Set<Promise<unknown>>();

  track<Result>(work: Promise<Result>): Promise<Result> {
    const forget = () => this.running.delete(work);
    this.running.add(work);
    work.then(forget, forget);
    return work;
  }

  async finished(): Promise<void> {
    await Promise.allSettled(this.running);
  }
}
