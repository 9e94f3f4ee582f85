import type { Expression, Noise, OperationName } from '../expression.js';
import type { Shader } from '../shader.js';
import { ARITHMETIC } from './arithmetic.js';
import { external } from './external.js';
import { NoiseTables } from './noise-tables.js';
import { noise } from './noise.js';
import { Patch, type Node, type Operation } from './patch.js';

const OPERATIONS = { ...ARITHMETIC, noise, external } as Record<OperationName, Operation>;

const withoutLattice = (noise: Noise): Noise => ({ ...noise, steps: noise.steps.map(() => 1) });

/**
 * Makes an expression into nodes, of which the root has the highest id. Flat parts that are alike become one node, so a
 * field that several branches use is worked out once a column. Noise has lattices only for whole-metre points.
 */
export function link(root: Expression, hasLattices = true): Node {
  const known = new Map<unknown, Node>();
  const used = new Set<Node>();
  let count = 0;

  function make(name: OperationName, given: unknown, inputs: Node[]): Node {
    const operation = OPERATIONS[name];
    const parameters =
      name === 'noise' ? new NoiseTables(hasLattices ? (given as Noise) : withoutLattice(given as Noise)) : given;
    const isFlat = !operation.usesHeight?.(parameters) && inputs.every(({ isFlat }) => isFlat);
    const key = isFlat && name !== 'external' && JSON.stringify([name, given, inputs.map(({ id }) => id)]);
    if (known.has(key)) return known.get(key)!;
    for (const input of inputs) {
      input.isShared ||= used.has(input);
      input.isKept = input.isShared || (input.isFlat && !isFlat);
      used.add(input);
    }
    const isIrregular = operation.isIrregular === true || inputs.some(({ isIrregular }) => isIrregular);
    const node: Node = {
      id: count++,
      operation,
      parameters,
      inputs,
      isFlat,
      isIrregular,
      isShared: false,
      isKept: isFlat,
      fixed: undefined,
    };
    if (name === 'constant') {
      node.fixed = new Patch(node, parameters, []);
      node.fixed.min = node.fixed.max = parameters as number;
    }
    if (key) known.set(key, node);
    return node;
  }

  function visit(expression: Expression): Node {
    if (typeof expression === 'number') return make('constant', expression, []);
    const { operation, parameters, inputs } = expression;
    if (!known.has(expression)) known.set(expression, make(operation, parameters, inputs.map(visit)));
    return known.get(expression)!;
  }

  return visit(root);
}

/** Undefined if the GPU cannot do some part of it. */
export function writeWgsl(root: Node, shader: Shader): string | undefined {
  const written = new Map<Node, string | undefined>();
  function write(node: Node): string | undefined {
    if (written.has(node)) return written.get(node);
    const inputs = node.inputs.map(write);
    let text = inputs.includes(undefined) ? undefined : node.operation.wgsl(inputs as string[], node, shader);
    if (text && node.isShared && inputs.length > 0) text = shader.define(`return ${text};`);
    written.set(node, text);
    return text;
  }
  return write(root);
}
