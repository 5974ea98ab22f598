import type { ReactNode } from 'react'
import type { Firing } from '../../shared/contract/triggers.ts'
import { Status } from '../ui/status.tsx'

const looks = {
  launched: { status: 'success', label: 'Launched' },
  skipped: { status: 'failed', label: 'Skipped' },
  missed: { status: 'interrupted', label: 'Missed' },
} as const

export function FiringStatus({ firing }: { firing: Firing }): ReactNode {
  return <Status {...looks[firing.outcome]} />
}
