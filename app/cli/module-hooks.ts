import type { ResolveFnOutput, ResolveHook } from 'node:module';

/** Outside a "type": "module" package, TypeScript would be compiled to require(), which bypasses the hook. */
const asModule = (resolved: ResolveFnOutput): ResolveFnOutput =>
  resolved.url.endsWith('.ts') ? { ...resolved, format: 'module' } : resolved;

/**
 * Resolves `hadal` to the running copy, wherever the user's module lies. Components are compared by identity, so the
 * world would not recognise those of a second copy. It works both as a synchronous and as an asynchronous hook.
 */
export const resolve: ResolveHook = (specifier, context, nextResolve) => {
  const isHadal = /^hadal(\/|$)/.test(specifier);
  const resolved = nextResolve(specifier, isHadal ? { ...context, parentURL: import.meta.url } : context);
  return resolved instanceof Promise ? resolved.then(asModule) : asModule(resolved);
};
