import type { ComponentChildren } from 'preact';
import { useErrorBoundary } from 'preact/hooks';

/** Shows the error of a view that throws, in its place. Uncaught, it would leave all that is around it undrawn for good. */
export function Guard({ children }: { children: ComponentChildren }) {
  const [error] = useErrorBoundary((thrown) => reportError(thrown)) as [unknown, unknown];
  if (!error) return children;
  return (
    <p class="hadal-error" role="alert">
      This could not be shown. {error instanceof Error && error.message}
    </p>
  );
}
