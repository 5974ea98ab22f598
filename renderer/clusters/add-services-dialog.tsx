import { Badge, Checkbox, Group } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import type { OfferedService } from '../../shared/contract/services.ts'
import { counted, listed } from '../../shared/words.ts'
import { useLicences } from '../licences/use-licences.tsx'
import { call, useApi } from '../ui/api.ts'
import { FormDialog } from '../ui/form-dialog.tsx'
import { Loaded } from '../ui/loaded.tsx'

/** The named services and all that they require in turn, as far as those are still to be added. */
function withRequirements(names: string[], addable: OfferedService[]): Set<string> {
  const byName = new Map(addable.map((service) => [service.name, service]))
  const needed = new Set(names)
  for (const name of needed) for (const other of byName.get(name)?.requires ?? []) needed.add(other)
  return needed.intersection(byName)
}

export function AddServicesDialog({
  clusterId,
  bundleId,
  onClose,
}: {
  clusterId: number
  bundleId: number
  onClose: () => void
}): ReactNode {
  const offered = useApi('services.offered', { clusterId })
  const addable = offered.data?.filter(({ added }) => !added) ?? []
  const [picked, setPicked] = useState<Set<string>>()
  const chosen =
    picked ??
    withRequirements(
      addable.filter(({ required }) => required).map(({ name }) => name),
      addable,
    )
  const names = addable.map(({ name }) => name).filter((name) => chosen.has(name))
  const licences = useLicences(bundleId, { services: names })

  async function add(): Promise<void> {
    await licences.accept()
    await call('services.add', { clusterId, names })
  }

  function toggle(name: string): void {
    setPicked(chosen.has(name) ? chosen.difference(new Set([name])) : chosen.union(withRequirements([name], addable)))
  }

  return (
    <FormDialog
      title="Add services"
      submitLabel={chosen.size > 0 ? `Add ${counted(chosen.size, 'service')}` : 'Add'}
      disabled={chosen.size === 0 || !licences.agreed}
      onSubmit={add}
      onClose={onClose}
    >
      <Loaded query={offered}>
        {() =>
          addable.length === 0 ? (
            <span className="muted">The bundle has no further service to add.</span>
          ) : (
            addable.map(({ name, displayName, description, version, required, requires }) => (
              <Checkbox
                key={name}
                checked={chosen.has(name)}
                onChange={() => toggle(name)}
                label={
                  <Group gap="xs" component="span" fz="sm">
                    {displayName} <span className="muted">{version}</span>
                    {required && <Badge component="span">required</Badge>}
                  </Group>
                }
                description={[description, requires.length > 0 && `Requires ${listed(requires)}.`]
                  .filter(Boolean)
                  .join(' · ')}
              />
            ))
          )
        }
      </Loaded>
      {licences.fields}
    </FormDialog>
  )
}
