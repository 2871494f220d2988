/** Loads the page's code, or says why it cannot run. */
import { find, setText } from './dom.js';

import('./main.js').catch((error: unknown) => {
  for (const part of ['main', 'aside', '#keys']) find(part, HTMLElement).hidden = true;
  find('#failure', HTMLElement).hidden = false;
  setText('#cause', String(error));
});
