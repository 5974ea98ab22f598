import { Select, type SelectProps } from '@mantine/core'
import type { ReactNode } from 'react'
import type { Edge } from '../../shared/plan.ts'
import { edgeMeanings } from '../../shared/workflow.ts'

const kinds = Object.entries(edgeMeanings).map(([value, label]) => ({ value, label }))

type EdgeKindSelectProps = Pick<SelectProps, 'label' | 'aria-label' | 'w'> & {
  value: Edge['when']
  onChange: (when: Edge['when']) => void
}

export function EdgeKindSelect({ onChange, ...props }: EdgeKindSelectProps): ReactNode {
  return <Select {...props} data={kinds} allowDeselect={false} onChange={(when) => onChange(when as Edge['when'])} />
}
