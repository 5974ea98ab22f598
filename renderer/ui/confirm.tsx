import { Button, Group, Modal, Stack } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useEffect, useState } from 'react'
import { Failure } from './failure.tsx'

interface Question {
  /** States the reach: "Restart 12 hosts in prod-eu?" */
  title: string
  text?: ReactNode
  confirmLabel: string
  cancelLabel?: string
  danger?: boolean
  /** Runs while the dialog is open, so that a refusal is shown inside it. */
  onConfirm?: () => Promise<unknown>
}

interface Asked extends Question {
  answer: (confirmed: boolean) => void
}

const questions = new EventTarget()

/** Asks the operator, with the focus on Cancel. Resolves to whether it was confirmed and done. */
export function confirm(question: Question): Promise<boolean> {
  return new Promise((answer) => {
    questions.dispatchEvent(new CustomEvent<Asked>('ask', { detail: { ...question, answer } }))
  })
}

export function confirmDiscard(): Promise<boolean> {
  return confirm({
    title: 'Discard your changes?',
    text: 'They have not been saved.',
    confirmLabel: 'Discard changes',
    cancelLabel: 'Keep editing',
    danger: true,
  })
}

/** Shows what `confirm` asks. The frame mounts it once. */
export function Confirmations(): ReactNode {
  const [asked, setAsked] = useState<Asked>()
  useEffect(() => {
    function show(event: Event): void {
      const { detail } = event as CustomEvent<Asked>
      if (asked) detail.answer(false)
      else setAsked(detail)
    }
    questions.addEventListener('ask', show)
    return () => questions.removeEventListener('ask', show)
  }, [asked])

  function answer(confirmed: boolean): void {
    asked?.answer(confirmed)
    setAsked(undefined)
  }
  return asked && <ConfirmDialog {...asked} answer={answer} />
}

function ConfirmDialog({
  title,
  text,
  confirmLabel,
  cancelLabel = 'Cancel',
  danger,
  onConfirm,
  answer,
}: Asked): ReactNode {
  const work = useMutation({ mutationFn: async () => onConfirm?.(), onSuccess: () => answer(true) })
  return (
    <Modal
      opened
      title={title}
      zIndex={250}
      yOffset="22vh"
      withCloseButton={false}
      onClose={() => work.isPending || answer(false)}
    >
      <Stack>
        {text && <div>{text}</div>}
        <Failure error={work.error} />
        <Group gap="xs" justify="flex-end">
          <Button variant="default" data-autofocus disabled={work.isPending} onClick={() => answer(false)}>
            {cancelLabel}
          </Button>
          <Button color={danger ? 'red' : undefined} loading={work.isPending} onClick={() => work.mutate()}>
            {confirmLabel}
          </Button>
        </Group>
      </Stack>
    </Modal>
  )
}
