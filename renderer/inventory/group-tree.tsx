import { ActionIcon, Group } from '@mantine/core'
import { IconChevronDown, IconChevronRight } from '@tabler/icons-react'
import { type ReactNode, useMemo, useState } from 'react'
import type { GroupSummary } from '../../shared/contract/inventory.ts'
import { type Column, DataTable } from '../ui/data-table.tsx'

const DEEPEST_INDENT = 10

interface Branch extends GroupSummary {
  key: string
  depth: number
  /** A group with several parents shows its children under the first only. */
  foldable: boolean
}

function branchesOf(groups: GroupSummary[], folded: ReadonlySet<string>): Branch[] {
  const byName = new Map(groups.map((group) => [group.name, group]))
  const seen = new Set<string>()
  const branches: Branch[] = []
  const visit = (name: string, parent: string, depth: number): void => {
    const group = byName.get(name)!
    const foldable = group.children.length > 0 && !seen.has(name)
    seen.add(name)
    branches.push({ ...group, key: `${parent} ${name}`, depth, foldable })
    if (foldable && !folded.has(name)) for (const child of group.children) visit(child, name, depth + 1)
  }
  visit('all', '', 0)
  return branches
}

interface GroupTreeProps {
  groups: GroupSummary[]
  chosen: string
  onChoose: (name: string) => void
}

export function GroupTree({ groups, chosen, onChoose }: GroupTreeProps): ReactNode {
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set())
  const branches = useMemo(() => branchesOf(groups, folded), [groups, folded])

  const label = ({ name, depth, foldable }: Branch): ReactNode => (
    <Group gap={2} wrap="nowrap" pl={Math.min(depth, DEEPEST_INDENT) * 12 + (foldable ? 0 : 20)}>
      {foldable && (
        <ActionIcon
          size={18}
          variant="subtle"
          color="gray"
          aria-label={`${folded.has(name) ? 'Unfold' : 'Fold'} ${name}`}
          onClick={(event) => {
            event.stopPropagation()
            setFolded(folded.symmetricDifference(new Set([name])))
          }}
        >
          {folded.has(name) ? <IconChevronRight size={14} /> : <IconChevronDown size={14} />}
        </ActionIcon>
      )}
      <span className="truncate" title={name}>
        {name}
      </span>
    </Group>
  )
  const columns: Column<Branch>[] = [
    { header: 'Group', value: ({ name }) => name, cell: label, mono: true },
    { header: 'Hosts', cell: ({ hostCount }) => hostCount.toLocaleString('en'), width: 72, align: 'right' },
  ]
  return (
    <DataTable
      label="Groups"
      rows={branches}
      columns={columns}
      rowKey={({ key }) => key}
      activeKey={branches.find(({ name }) => name === chosen)?.key}
      onOpen={({ name }) => onChoose(name)}
      empty={null}
    />
  )
}
