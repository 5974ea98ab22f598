import { Combobox, Modal, TextInput, useCombobox } from '@mantine/core'
import { IconSearch } from '@tabler/icons-react'
import { useNavigate } from '@tanstack/react-router'
import { useEffect, useEffectEvent, useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import { Failure } from '../ui/failure.tsx'
import type { Dialog, Entry } from './entries.tsx'
import classes from './palette.module.css'
import { useEntries } from './use-entries.ts'

function Finder({ onChoose }: { onChoose: (entry: Entry) => void }): ReactNode {
  const [text, setText] = useState('')
  const enteredEarly = useRef(false)
  const { entries, isCurrent, error } = useEntries(text)
  const combobox = useCombobox({ opened: true })

  const settle = useEffectEvent(() => {
    combobox.selectFirstOption()
    if (!isCurrent || !enteredEarly.current) return
    enteredEarly.current = false
    combobox.clickSelectedOption()
  })
  useEffect(() => settle(), [text, isCurrent])

  /** A fast typist's Enter is meant for the answer that is on its way. */
  function holdEarlyEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || isCurrent) return
    event.stopPropagation()
    enteredEarly.current = true
  }

  return (
    <Combobox store={combobox} onOptionSubmit={(index) => onChoose(entries[Number(index)]!)}>
      <div className={classes.input} onKeyDownCapture={holdEarlyEnter}>
        <Combobox.EventsTarget withExpandedAttribute>
          <TextInput
            data-autofocus
            variant="unstyled"
            size="md"
            aria-label="Search or run"
            placeholder="Go to a page, cluster or host, or run an action"
            maxLength={200}
            leftSection={<IconSearch size={16} aria-hidden />}
            value={text}
            onChange={(event) => setText(event.currentTarget.value)}
          />
        </Combobox.EventsTarget>
      </div>
      <Failure error={error} />
      <Combobox.Options className={classes.options} aria-label="Results" hidden={entries.length === 0}>
        {entries.map(({ label, context, kind, obstacle }, index) => (
          <Combobox.Option
            key={index}
            value={String(index)}
            disabled={obstacle !== undefined}
            className={classes.option}
          >
            <span className="truncate">
              {label} <span className="muted">{[context, obstacle].filter(Boolean).join(' · ')}</span>
            </span>
            <span className="muted">{kind}</span>
          </Combobox.Option>
        ))}
      </Combobox.Options>
      {isCurrent && entries.length === 0 && <p className={`muted ${classes.none}`}>Nothing matches “{text}”.</p>}
    </Combobox>
  )
}

/** The finder, and then the dialog of what was chosen, if it has one. */
export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const navigate = useNavigate()
  const [chosen, setChosen] = useState<{ dialog: Dialog }>()

  function choose({ effect }: Entry): void {
    if ('dialog' in effect) return setChosen(effect)
    onClose()
    if ('to' in effect) void navigate(effect)
    else effect.run()
  }

  if (chosen) return chosen.dialog(onClose)
  return (
    <Modal.Root opened onClose={onClose} size={640} centered={false} yOffset="14vh">
      <Modal.Overlay />
      <Modal.Content aria-label="Command palette">
        <Finder onChoose={choose} />
      </Modal.Content>
    </Modal.Root>
  )
}
