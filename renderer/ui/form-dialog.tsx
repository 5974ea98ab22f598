import { Button, Group, Modal, Stack } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { type ReactNode, type SyntheticEvent, useState } from 'react'
import { confirmDiscard } from './confirm.tsx'
import { Failure } from './failure.tsx'
import classes from './form-dialog.module.css'

interface FormDialogProps {
  title: string
  submitLabel: string
  /** The dialog closes when this resolves. If it throws, the dialog stays and shows why. */
  onSubmit: () => Promise<unknown>
  onClose: () => void
  disabled?: boolean
  danger?: boolean
  /** Submitting leads to a further step, so it does not call `onClose`. */
  continues?: boolean
  size?: number | string
  /** At the left of the buttons. */
  footer?: ReactNode
  children: ReactNode
}

/** Open while it is mounted. Mark the first field with `data-autofocus`. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, submitLabel, onSubmit, onClose, disabled, danger, continues, size = 480, footer, children } = props
  const submission = useMutation({ mutationFn: () => onSubmit(), onSuccess: () => continues || onClose() })
  const [edited, setEdited] = useState(false)

  function submit(event: SyntheticEvent): void {
    event.preventDefault()
    // React passes events up through portals, so a dialog inside another form would submit that one too.
    event.stopPropagation()
    if (!disabled && !submission.isPending) submission.mutate()
  }

  async function dismiss(): Promise<void> {
    if (!submission.isPending && (!edited || (await confirmDiscard()))) onClose()
  }

  return (
    <Modal
      opened
      title={title}
      size={size}
      onClose={() => void dismiss()}
      closeOnClickOutside={false}
      classNames={{ content: classes.dialog, body: classes.body }}
    >
      <form className="fill" onSubmit={submit} onChange={() => setEdited(true)}>
        <Stack gap="sm" className={classes.fields}>
          {children}
        </Stack>
        <Stack gap="sm" className={classes.footer}>
          <Failure error={submission.error} />
          <Group gap="xs" wrap="nowrap">
            <Group gap="xs" flex={1}>
              {footer}
            </Group>
            <Button variant="default" onClick={onClose} disabled={submission.isPending}>
              Cancel
            </Button>
            <Button type="submit" color={danger ? 'red' : undefined} disabled={disabled} loading={submission.isPending}>
              {submitLabel}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  )
}
