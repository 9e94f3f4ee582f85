/** Runs work that can pause to its end, without pausing. */
export function finish<Result>(steps: Iterator<unknown, Result>): Result {
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}
