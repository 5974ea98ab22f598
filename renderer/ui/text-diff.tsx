import { unifiedMergeView } from '@codemirror/merge'
import { EditorState } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { type ReactNode, useEffect, useRef } from 'react'
import { codeSetup, type CodeLanguage } from './code-setup.ts'
import classes from './code.module.css'

interface TextDiffProps {
  label: string
  before: string
  after: string
  language?: CodeLanguage
}

/** Removed lines above the lines that replace them, with long unchanged stretches folded. */
export function TextDiff({ label, before, after, language = 'text' }: TextDiffProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null)
  useEffect(() => {
    const view = new EditorView({
      parent: frame.current!,
      doc: after,
      extensions: [
        codeSetup(label, language),
        EditorState.readOnly.of(true),
        unifiedMergeView({ original: before, mergeControls: false, collapseUnchanged: { margin: 2 } }),
      ],
    })
    return () => view.destroy()
  }, [label, before, after, language])
  return <div ref={frame} className={classes.code} />
}
