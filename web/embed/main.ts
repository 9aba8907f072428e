import { defineDemoElement } from './element.ts';

// The demo's page lies beside this script.
const script = document.currentScript;
if (!(script instanceof HTMLScriptElement)) throw new Error('Load kindling-embed.js by a script tag with no type.');
if (!customElements.get('kindling-demo')) defineDemoElement(new URL('index.html', script.src));
