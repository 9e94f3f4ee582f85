import type { ResolveHook } from 'node:module';

/**
 * Gives a user's module the running copy of Hadal, wherever that module lies. Components are known by identity, so
 * those of a second copy would be strangers to the world.
 */
export const resolve: ResolveHook = async (specifier, context, nextResolve) => {
  const isHadal = /^hadal(\/|$)/.test(specifier);
  const resolved = await nextResolve(specifier, isHadal ? { ...context, parentURL: import.meta.url } : context);
  // Outside a "type": "module" package, TypeScript would be compiled to require(), which bypasses this hook.
  return resolved.url.endsWith('.ts') ? { ...resolved, format: 'module' } : resolved;
};
