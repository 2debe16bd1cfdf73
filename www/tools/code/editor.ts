// Code as text. A plain text area takes the typing until CodeMirror has come, and for good where it cannot.

import { html, type TemplateResult } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import { withElement } from '../../draw/css';
import type { Language } from '../../engine/types';
import { loadScript } from '../../site';
import { valueOf } from '../../views/widgets';

export interface EditorContent {
  /** Another key starts another history of edits. Each language has its own. */
  key: string;
  text: string;
  language: Language;
  wrongLine?: number;
}

export interface Editor {
  element: HTMLElement;
  show(content: EditorContent): void;
}

export type MakeEditor = (root: ShadowRoot, onInput: (text: string) => void) => Editor;

let loading: Promise<MakeEditor | undefined> | undefined;

export class CodeField {
  private editor?: Editor;
  private isAsked = false;

  constructor(
    private readonly onInput: (text: string) => void,
    private readonly changed: () => void,
  ) {}

  /** The editor's styles go into the tree that the text area lies in. */
  private readonly upgrade = async (area?: Element): Promise<void> => {
    if (!area || this.isAsked) return;
    this.isAsked = true;
    const make = await (loading ??= loadScript<MakeEditor>('plyground-editor.js'));
    if (!make) return void (loading = undefined);
    // Someone who has begun to type keeps the field that they type in.
    if (area.matches(':focus')) await new Promise((resolve) => area.addEventListener('blur', resolve));
    const root = area.getRootNode();
    this.isAsked = root instanceof ShadowRoot;
    if (root instanceof ShadowRoot) this.editor = make(root, this.onInput);
    this.changed();
  };

  render(content: EditorContent): TemplateResult | HTMLElement {
    this.editor?.show(content);
    return (
      this.editor?.element ??
      html`<textarea aria-label="Code" aria-describedby="code-error" rows=${content.text.split('\n').length} wrap="off" spellcheck="false"
        autocapitalize="off" autocomplete="off" .value=${live(content.text)} ${withElement(this.upgrade)}
        @input=${(event: Event) => this.onInput(valueOf(event))}></textarea>`
    );
  }
}
