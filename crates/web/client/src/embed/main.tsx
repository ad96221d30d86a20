/** `/embed.js`: the element `<tactica-puzzle>`, for any site's pages. */

import '../ui/base.css';
import '../ui/controls.css';
import '../ui/overlays.css';
import '../stage/panel.css';
import './embed.css';
import { render } from 'preact';
import { FixedLanguage, firstKnown } from '../lib/i18n';
import { Embed } from './Embed';
import type { Tell } from './events';
import { type GetToken, Service } from './service';
import { ATTRIBUTES, readSettings } from './settings';

const TAG = 'tactica-puzzle';

const sheet = new CSSStyleSheet();
// The build puts all the style sheets that are imported in place of this word.
sheet.replaceSync('EMBED_CSS');

class TacticaPuzzle extends HTMLElement {
  static readonly observedAttributes = [...ATTRIBUTES, 'lang'];
  /** The first of them speaks to screen readers, for all. */
  static readonly #shown = new Set<TacticaPuzzle>();

  readonly #root = this.attachShadow({ mode: 'open' });
  #getToken: GetToken | undefined;
  #service = new Service();
  #players = 0;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [sheet];
    // A page may have set it before this script ran, which hides the accessor.
    const early = this.getToken;
    Reflect.deleteProperty(this, 'getToken');
    this.getToken = early;
  }

  /** Gives the token of the page's user. Without one, a visitor plays a trial. */
  get getToken(): GetToken | undefined {
    return this.#getToken;
  }

  set getToken(getToken: GetToken | undefined) {
    if (getToken === this.#getToken) return;
    this.#getToken = getToken;
    this.#service = new Service(getToken);
    this.#players++;
    this.#draw();
  }

  connectedCallback(): void {
    TacticaPuzzle.#shown.add(this);
    this.#draw();
  }

  disconnectedCallback(): void {
    TacticaPuzzle.#shown.delete(this);
    render(null, this.#root);
    for (const other of TacticaPuzzle.#shown) other.#draw();
  }

  attributeChangedCallback(): void {
    this.#draw();
  }

  readonly #tell: Tell = (type, detail) => {
    const event = new CustomEvent(type, { detail, bubbles: true, composed: true });
    // Not while drawing: a listener may change the element.
    queueMicrotask(() => this.dispatchEvent(event));
  };

  #draw(): void {
    if (!TacticaPuzzle.#shown.has(this)) return;
    const [speaker] = TacticaPuzzle.#shown;
    const settings = readSettings(this);
    const wanted = this.closest('[lang]')?.getAttribute('lang') ?? '';
    render(
      <FixedLanguage.Provider value={firstKnown([wanted, ...navigator.languages])}>
        <Embed
          key={JSON.stringify([this.#players, settings])}
          settings={settings}
          service={this.#service}
          tell={this.#tell}
          speaks={speaker === this}
        />
      </FixedLanguage.Provider>,
      this.#root,
    );
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, TacticaPuzzle);
