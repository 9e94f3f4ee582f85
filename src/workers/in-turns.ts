/** Calls `work` for 0 up to `count`, a few at a time, so that few results are in memory at once. */
export async function inTurns(count: number, atOnce: number, work: (index: number) => Promise<void>): Promise<void> {
  let next = 0;
  const lane = async () => {
    while (next < count) await work(next++).catch((error: unknown) => ((next = count), Promise.reject(error as Error)));
  };
  await Promise.all(Array.from({ length: atOnce }, lane));
}
