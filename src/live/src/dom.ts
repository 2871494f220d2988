export function find<T extends Element>(selector: string, type: new () => T, within: ParentNode = document): T {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${selector}`);
  return element;
}

export function setText(selector: string, text: string, within?: ParentNode): void {
  find(selector, HTMLElement, within).textContent = text;
}

/** Appends a copy of a template's element to a container. */
export function stamp(template: string, container: string): HTMLElement {
  const copy = document.importNode(find('*', HTMLElement, find(template, HTMLTemplateElement).content), true);
  return find(container, HTMLElement).appendChild(copy);
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext('2d');
  if (!context) throw new Error('The browser cannot draw on a canvas');
  return context;
}
