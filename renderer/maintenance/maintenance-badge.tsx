import { IconTool } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import type { MaintenanceMode } from '../../shared/model.ts'
import classes from '../clusters/concerns.module.css'

const words = { on: 'In maintenance', changing: 'Maintenance changing' }

export function maintenanceWords(mode: MaintenanceMode | null | undefined): string {
  return mode && mode !== 'off' ? words[mode] : ''
}

export function MaintenanceBadge({ mode }: { mode: MaintenanceMode | null | undefined }): ReactNode {
  const text = maintenanceWords(mode)
  if (!text) return null
  return (
    <span className={classes.mark} style={{ color: 'var(--warning)' }}>
      <IconTool size={14} aria-hidden />
      {text}
    </span>
  )
}
