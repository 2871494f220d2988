/** The controls for the method and the number of objects. */
import { find, setText, stamp } from './dom.js';
import { whole } from './format.js';
import { AUTOMATIC, METHODS, SIZES, type Method } from './methods.js';

export class Chooser {
  private readonly slider = find('#size', HTMLInputElement);
  private readonly radios = new Map<Method, HTMLInputElement>();

  /** After a choice by pointer the focus goes to view, so that arrow keys turn the camera. */
  constructor(
    private method: Method,
    count: number,
    view: HTMLElement,
    onChoice: (method: Method, count: number) => void,
  ) {
    const choose = (wanted: Method) => {
      this.method = wanted.objection?.(this.count) ? AUTOMATIC : wanted;
      this.show();
      onChoice(this.method, this.count);
    };
    for (const offered of METHODS) {
      const label = stamp('#method', '#methods');
      const radio = find('input', HTMLInputElement, label);
      setText('span', offered.name, label);
      radio.addEventListener('change', () => {
        choose(offered);
      });
      radio.addEventListener('click', ({ detail: presses }) => {
        if (presses > 0) view.focus(); // an arrow key clicks too
      });
      this.radios.set(offered, radio);
    }
    this.slider.max = String(SIZES.length - 1);
    this.slider.valueAsNumber = SIZES.indexOf(count);
    this.slider.addEventListener('input', () => {
      choose(this.method);
    });
    this.slider.addEventListener('pointerup', () => {
      view.focus();
    });
    this.show();
  }

  private get count(): number {
    return SIZES[this.slider.valueAsNumber];
  }

  private show(): void {
    const reasons = [];
    for (const [method, radio] of this.radios) {
      const objection = method.objection?.(this.count);
      radio.disabled = objection !== undefined;
      radio.checked = method === this.method;
      if (objection) reasons.push(`${method.name} is off: ${objection}.`);
    }
    setText('#reasons', reasons.join('\n'));
    setText('#explanation', this.method.explanation);
    setText('#count', whole(this.count));
    this.slider.setAttribute('aria-valuetext', whole(this.count));
  }
}
