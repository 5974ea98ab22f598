import { defaultKeymap, history, historyKeymap } from '@codemirror/commands'
import { searchKeymap } from '@codemirror/search'
import { EditorState, Transaction } from '@codemirror/state'
import { EditorView, keymap, placeholder as showPlaceholder } from '@codemirror/view'
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react'
import { codeSetup, type CodeLanguage } from './code-setup.ts'
import classes from './code.module.css'

interface CodeEditorProps {
  label: string
  value: string
  /** Without it the text is read-only. */
  onChange?: (value: string) => void
  language?: CodeLanguage
  placeholder?: string
  invalid?: boolean
  /** It grows with its text up to this height. Without one it fills its flex column. */
  maxHeight?: number
}

export function CodeEditor(props: CodeEditorProps): ReactNode {
  const { label, value, onChange, language = 'text', placeholder = '', invalid, maxHeight } = props
  const frame = useRef<HTMLDivElement>(null)
  const editor = useRef<EditorView>(null)
  const readOnly = !onChange
  const currentValue = useEffectEvent(() => value)
  // The editor holds lines, so a text that came with CRLF gets it back.
  const report = useEffectEvent(({ doc }: EditorState) =>
    onChange?.(doc.sliceString(0, doc.length, value.includes('\r\n') ? '\r\n' : '\n')),
  )

  useEffect(() => {
    const view = new EditorView({
      parent: frame.current!,
      doc: currentValue(),
      extensions: [
        codeSetup(label, language),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        showPlaceholder(placeholder),
        EditorState.readOnly.of(readOnly),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((change) => change.annotation(Transaction.remote))) report(state)
        }),
      ],
    })
    editor.current = view
    return () => view.destroy()
  }, [label, language, placeholder, readOnly])

  useEffect(() => {
    const view = editor.current!
    if (view.state.doc.eq(view.state.toText(value))) return
    const changes = { from: 0, to: view.state.doc.length, insert: value }
    view.dispatch({ changes, annotations: Transaction.remote.of(true) })
  }, [value])

  const style = maxHeight === undefined ? { flex: 1 } : { maxHeight }
  return <div ref={frame} className={classes.code} style={style} data-invalid={invalid || undefined} />
}
