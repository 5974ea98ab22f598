import { yaml } from '@codemirror/lang-yaml'
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language'
import type { Extension } from '@codemirror/state'
import { EditorView, highlightSpecialChars, lineNumbers } from '@codemirror/view'
import { tags } from '@lezer/highlight'

/** JSON is highlighted as the YAML that it also is. */
export type CodeLanguage = 'text' | 'yaml' | 'json'

const highlighting = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--accent)' },
  { tag: tags.string, color: 'var(--ok)' },
  { tag: [tags.labelName, tags.typeName], color: 'var(--warning)' },
  { tag: [tags.comment, tags.punctuation, tags.meta], color: 'var(--text-muted)' },
])

const theme = EditorView.theme({
  '&': { flex: 1, minHeight: 0, fontSize: '12px', color: 'var(--text)' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mantine-font-family-monospace)', lineHeight: '18px' },
  '.cm-content': { caretColor: 'var(--text)' },
  '.cm-gutters': { background: 'var(--surface-sunken)', color: 'var(--text-muted)', border: 'none' },
  '.cm-placeholder': { color: 'var(--text-muted)' },
  '.cm-panels': { background: 'var(--surface-sunken)', color: 'var(--text)', borderColor: 'var(--border)' },
  '.cm-button, .cm-textfield': { background: 'var(--surface)', border: '1px solid var(--border-strong)' },
  '&.cm-merge-b .cm-changedLine': { background: 'var(--ok-tint)' },
  '.cm-deletedChunk': { background: 'var(--danger-tint)' },
  '.cm-collapsedLines': { background: 'var(--surface-hover)', color: 'var(--text-muted)' },
})

/** What the editor and the diff have in common. */
export function codeSetup(label: string, language: CodeLanguage): Extension {
  return [
    theme,
    lineNumbers(),
    highlightSpecialChars(),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    language === 'text' ? [] : [yaml(), syntaxHighlighting(highlighting)],
  ]
}
