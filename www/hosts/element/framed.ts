// The script of `embed.html`: one element, set up by the address, which talks to the page round the frame.

import type { FrameMessage, PageMessage } from './frame-host';

const element = document.createElement('ply-ground');
const query = new URLSearchParams(location.search);
for (const name of ['theme', 'present']) {
  const value = query.get(name);
  if (value !== null) element.setAttribute(name, value);
}
// In a frame the scene is the page's own. By itself it is a link like any other, whose code waits for a press.
element.toggleAttribute('data-from-link', parent === window);
const follow = (): void => element.setAttribute('scene', location.hash || '#');
follow();
addEventListener('hashchange', follow);
document.querySelector('main')?.append(element);

// No message holds anything private, so any page may have them.
const tell = (message: FrameMessage): void => parent.postMessage(message, '*');

function tellHeight(): void {
  const sizer = element.shadowRoot?.querySelector('.sizer');
  if (sizer)
    tell({ plyground: 'height', height: parseFloat(getComputedStyle(sizer, '::before').getPropertyValue('--height')) });
}

function hear({ source, data }: MessageEvent<PageMessage | null>): void {
  if (source !== parent) return;
  if (data?.plyground === 'theme' && !query.has('theme'))
    element.setAttribute('theme', data.theme === 'dark' ? 'dark' : 'light');
  tellHeight();
}

if (parent !== window) {
  new ResizeObserver(tellHeight).observe(element);
  addEventListener('ply-ready', tellHeight);
  addEventListener('message', hear);
  tell({ plyground: 'started' });
  addEventListener('focus', () => document.activeElement === document.body && element.focus());
  // Keys do not leave a frame by themselves, and the slides round it are waiting for these two.
  addEventListener('keydown', ({ key }) => {
    if (element.present && (key === 'PageUp' || key === 'PageDown')) tell({ plyground: 'key', key });
  });
}
