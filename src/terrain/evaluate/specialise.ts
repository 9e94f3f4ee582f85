import type { Box } from '../../math/box.js';
import { Patch, type Node } from './patch.js';

/** Gives a patch that holds a flat part's values and their exact bounds. `narrowed` makes the patch to evaluate. */
export type Tabulate = (node: Node, narrowed: () => Patch) => Patch;

/**
 * Specialises a terrain's root to a box, or narrows a patch of it further. With `tabulate`, flat parts whose bounds are
 * loose are evaluated on the way, unless their branch has gone by then; a patch must then be of the same box.
 */
export function specialise(root: Node | Patch, box: Box, tabulate?: Tabulate): Patch {
  const shared = new Map<Node | Patch, Patch>();

  function narrow(source: Node | Patch, node: Node, isInTable: boolean): Patch {
    const { operation } = node;
    const isNewBox = source === node || !tabulate;
    const parameters = isNewBox && operation.prepare ? operation.prepare(node.parameters, box) : source.parameters;
    const sources = source.inputs;
    // Made at its full length: pushing would allocate room for 17.
    const inputs = new Array<Patch>(sources.length);
    let isExact = !operation.isCostly;
    for (let n = 0; n < sources.length; n++) {
      const patch = (inputs[n] = visit(sources[n], isInTable));
      isExact &&= patch.isExact;
      const choice = operation.choose?.(inputs, parameters, box);
      if (choice !== undefined) return inputs[choice] ?? visit(sources[choice], isInTable);
    }
    const patch = new Patch(node, parameters, inputs);
    patch.bound(box);
    patch.isExact = isExact || patch.min === patch.max;
    return patch;
  }

  /** Apart from `visit`, which would otherwise allocate this closure's context on every call. */
  const tableOf = (source: Node | Patch, node: Node): Patch => tabulate!(node, () => narrow(source, node, true));

  function visit(source: Node | Patch, isInTable: boolean): Patch {
    const node = source instanceof Patch ? source.node : source;
    if (node.fixed) return node.fixed;
    const known = node.isShared && shared.get(source);
    if (known) return known;
    const isTable = tabulate && node.isFlat && node.isIrregular && (node.isShared || !isInTable);
    const patch = isTable ? tableOf(source, node) : narrow(source, node, isInTable);
    if (node.isShared) shared.set(source, patch);
    return patch;
  }

  return visit(root, false);
}
