import { findNodeAtLocation, getNodePath, parseTree, type Node } from 'jsonc-parser';
import { element } from '../../systems/render/element.js';
import { slider, type SliderRange } from './controls.js';

/** Fields that are places rather than sizes, so that 0 is nothing special. */
const SIGNED = /^(center|normal|start|end|from|to|of|at|heights|min|max)\b/;

/** A span round the present value. The recipe's own checks say when it has gone too far. */
function rangeFor(type: string, field: string, value: number): SliderRange {
  if (field === 'octaves') return { min: 1, max: Math.max(10, value), step: 1, value };
  if (field === 'salt') return { min: 0, max: value + 32, step: 1, value };
  if (field === 'gain' && value <= 1) return { min: 0.01, max: 1, step: 0.01, value };
  const isSigned = value <= 0 || SIGNED.test(field) || (field === 'height' && type !== 'terrace');
  const reach = isSigned ? Math.max(2 * Math.abs(value), field.startsWith('normal') ? 1 : 40) : 3 * value;
  const step = Number(`1e${Math.floor(Math.log10(reach)) - 2}`);
  const max = Number(reach.toPrecision(2));
  return { min: isSigned ? -max : step, max, step, value };
}

/**
 * A slider for each number in a valid recipe's `density`, under its node's type.
 * Moving one rewrites just that number in the editor, so comments and layout stay.
 */
export function recipeSliders(editor: HTMLTextAreaElement, onInput: () => void): HTMLElement[] {
  const find = (path: (string | number)[]) => findNodeAtLocation(parseTree(editor.value)!, path)!;

  function numberSlider(number: Node, type: string, field: string): HTMLElement {
    const path = getNodePath(number);
    return slider(field, rangeFor(type, field, number.value as number), (value) => {
      const { offset, length } = find(path);
      editor.setRangeText(String(value), offset, offset + length);
      onInput();
    });
  }

  const groups: HTMLElement[] = [];
  function visit(node: Node, group: HTMLElement, type: string, field: string): void {
    if (node.type === 'number') group.append(numberSlider(node, type, field));
    if (node.type === 'array') node.children!.forEach((item, n) => visit(item, group, type, `${field} ${n + 1}`));
    if (node.type !== 'object') return;
    const ownType = String(findNodeAtLocation(node, ['type'])?.value ?? field);
    const ownGroup = startGroup(ownType);
    for (const [key, value] of node.children!.map(({ children }) => children!)) {
      visit(value, ownGroup, ownType, key.value as string);
    }
  }

  function startGroup(title: string): HTMLElement {
    groups.push(element('fieldset', 'numbers', element('legend', '', title)));
    return groups.at(-1)!;
  }

  visit(find(['density']), startGroup('density'), '', 'value');
  return groups.filter((group) => group.childElementCount > 1);
}
