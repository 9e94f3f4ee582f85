/** Makes an element whose class carries our prefix. Strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  name: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (name) made.className = `hadal-${name}`;
  made.append(...children);
  return made;
}

/** Leaves unchanged text alone and reuses its node, which spares the browser work each frame. */
export function setText(target: HTMLElement, text: string): void {
  const node = target.firstChild ?? target.appendChild(new Text());
  if (node.nodeValue !== text) node.nodeValue = text;
}

/** Leaves an unchanged attribute alone, for the same reason. */
export function setAttribute(target: HTMLElement, name: string, value: string): void {
  if (target.getAttribute(name) !== value) target.setAttribute(name, value);
}

export function setShown(node: HTMLElement, isShown: boolean): void {
  if (node.hidden === isShown) node.hidden = !isShown;
}

export function button(name: string, content: Node | string, onclick?: () => void): HTMLButtonElement {
  return Object.assign(element('button', name, content), { type: 'button', onclick });
}
