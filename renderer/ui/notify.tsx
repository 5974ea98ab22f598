import { notifications } from '@mantine/notifications'
import { toFailure } from '../../shared/problem.ts'
import { ProblemList } from './failure.tsx'

const closeButtonProps = { 'aria-label': 'Dismiss' }

export function notifyDone(message: string): void {
  notifications.show({ message, color: 'var(--ok)', role: 'status', closeButtonProps })
}

/** Stays until it is dismissed, since a remedy takes time to read. */
export function notifyFailure(error: unknown): void {
  const { message, problems } = toFailure(error)
  notifications.show({
    title: message,
    message: <ProblemList problems={problems} />,
    color: 'var(--danger)',
    autoClose: false,
    closeButtonProps,
  })
}
