import type { Arithmetic } from '../../../src/terrain/rock-colour.js';

/** A GLSL expression, or a number as one. */
export const operand = (value: string | number): string => (typeof value === 'number' ? value.toExponential() : value);

/**
 * Arithmetic on GLSL expressions. Each operation is a statement that names its result, so nothing is worked out twice.
 * `takeStatements` gives those since it was last called, which must stand before any use of their names.
 */
export function createGlslArithmetic() {
  const statements: string[] = [];
  let names = 0;

  function declare(type: string, expression: string): string {
    const name = `term${names++}`;
    statements.push(`${type} ${name} = ${expression};`);
    return name;
  }
  const call =
    (name: string, type = 'float') =>
    (...values: (string | number)[]) =>
      declare(type, `${name}(${values.map(operand).join(', ')})`);

  const arithmetic: Arithmetic<string, string> = {
    add: (a, b) => declare('float', `(${operand(a)}) + (${operand(b)})`),
    multiply: (a, b) => declare('float', `(${operand(a)}) * (${operand(b)})`),
    min: call('min'),
    fract: call('fract'),
    sinTurns: call('sinTurns'),
    smoothstep: call('smoothstep'),
    mix: call('mix'),
    colour: (channels) => `vec3(${channels.map(operand).join(', ')})`,
    mixColours: call('mix', 'vec3'),
  };
  return { arithmetic, takeStatements: () => statements.splice(0).join('\n  ') };
}
