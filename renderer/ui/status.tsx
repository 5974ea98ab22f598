import {
  type Icon,
  IconAlertTriangle,
  IconBolt,
  IconCircleCheck,
  IconCircleDot,
  IconCircleMinus,
  IconCircleOff,
  IconCircleX,
  IconClock,
  IconEyeOff,
  IconLoader2,
  IconPlayerStop,
  IconPlugConnectedX,
} from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { JobStatus, RunStatus, TaskStatus } from '../../shared/status.ts'
import classes from './status.module.css'

export type AnyStatus = RunStatus | JobStatus | TaskStatus

export const statusLooks: Record<AnyStatus, { word: string; icon: Icon; colour: string }> = {
  queued: { word: 'Queued', icon: IconClock, colour: 'var(--text-muted)' },
  running: { word: 'Running', icon: IconLoader2, colour: 'var(--info)' },
  success: { word: 'Succeeded', icon: IconCircleCheck, colour: 'var(--ok)' },
  ok: { word: 'OK', icon: IconCircleCheck, colour: 'var(--ok)' },
  changed: { word: 'Changed', icon: IconCircleDot, colour: 'var(--warning)' },
  'no-hosts': { word: 'No hosts matched', icon: IconCircleOff, colour: 'var(--warning)' },
  'not-checked': { word: 'Not checked', icon: IconEyeOff, colour: 'var(--text-muted)' },
  ignored: { word: 'Failed, ignored', icon: IconAlertTriangle, colour: 'var(--warning)' },
  failed: { word: 'Failed', icon: IconCircleX, colour: 'var(--danger)' },
  unreachable: { word: 'Unreachable', icon: IconPlugConnectedX, colour: 'var(--danger)' },
  skipped: { word: 'Skipped', icon: IconCircleMinus, colour: 'var(--text-muted)' },
  cancelled: { word: 'Cancelled', icon: IconPlayerStop, colour: 'var(--text-muted)' },
  interrupted: { word: 'Interrupted', icon: IconBolt, colour: 'var(--warning)' },
}

interface StatusProps {
  status: AnyStatus
  /** Replaces the usual word. */
  label?: string
  /** Where there is no room for the word, it becomes the icon's name. */
  iconOnly?: boolean
}

export function Status({ status, label, iconOnly = false }: StatusProps): ReactNode {
  const { word, icon: Icon, colour } = statusLooks[status]
  const text = label ?? word
  const naming = iconOnly && { role: 'img', 'aria-label': text, title: text }
  return (
    <span className={classes.status} style={{ color: colour }} data-status={status} {...naming}>
      <Icon size="1.15em" aria-hidden />
      {!iconOnly && text}
    </span>
  )
}
