import { Button, Checkbox, TextInput } from '@mantine/core'
import { useNavigate } from '@tanstack/react-router'
import { type ReactNode, useState } from 'react'
import type { ImportPreview, InventoryChange } from '../../shared/contract/inventory.ts'
import { toFailure } from '../../shared/problem.ts'
import type { GivenVaultPasswords } from '../../shared/vault.ts'
import { counted } from '../../shared/words.ts'
import { call, useCommand } from '../ui/api.ts'
import { type Column, DataTable } from '../ui/data-table.tsx'
import { Failure, Notice, ProblemList } from '../ui/failure.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'
import { objectPath } from '../ui/paths.ts'
import { SourcesField, sourcesIn } from './sources-field.tsx'
import { VaultFields, vaultIdsIn } from './vault-fields.tsx'

const changeColours = { added: 'var(--ok)', removed: 'var(--danger)', changed: 'var(--warning)' }

const columns: Column<InventoryChange>[] = [
  {
    header: 'Change',
    value: ({ change }) => change,
    cell: ({ change }) => <span style={{ color: changeColours[change] }}>{change}</span>,
    width: 92,
  },
  { header: 'Type', value: ({ type }) => type, width: 68 },
  { header: 'Name', value: ({ name }) => name, mono: true },
  { header: 'Details', value: ({ detail }) => detail, width: '3fr' },
]

function Difference({ preview: { changes, warnings, hostCount, groupCount } }: { preview: ImportPreview }): ReactNode {
  const leaving = changes.some(({ change, type }) => change === 'removed' && type === 'host')
  return (
    <>
      <div role="status">
        <strong>{`${counted(hostCount, 'host')} and ${counted(groupCount, 'group')}. `}</strong>
        {changes.length === 0 && 'Nothing differs from the cluster.'}
        {leaving && 'Removed hosts leave the cluster and keep their connection settings.'}
      </div>
      {warnings.length > 0 && (
        <Notice tone="warning" title={counted(warnings.length, 'warning')}>
          <ProblemList problems={warnings} />
        </Notice>
      )}
      {changes.length > 0 && (
        <DataTable
          label="Changes"
          rows={changes}
          columns={columns}
          rowKey={({ type, name }) => `${type} ${name}`}
          height={Math.min(248, 80 + 28 * changes.length)}
          empty={null}
        />
      )}
    </>
  )
}

interface ImportDialogProps {
  /** The cluster to fill, with the sources of its last import. Without one, a plain cluster is made. */
  cluster?: { id: number; sources: string[] }
  /** The path to start with. */
  source?: string
  onClose: () => void
}

export function ImportDialog({ cluster, source = '', onClose }: ImportDialogProps): ReactNode {
  const navigate = useNavigate()
  const [name, setName] = useState('')
  const [paths, setPaths] = useState(cluster?.sources.join('\n') ?? source)
  const [runDynamic, setRunDynamic] = useState(false)
  const [vaultPasswords, setVaultPasswords] = useState<GivenVaultPasswords>({})
  const [storePasswords, setStorePasswords] = useState(false)
  const [askedIds, setAskedIds] = useState<string[]>([])
  const preview = useCommand('inventory.previewImport', { inline: true })

  const sources = sourcesIn(paths)
  const request = { sources, into: cluster ? { clusterId: cluster.id } : { name }, vaultPasswords, runDynamic }
  const isCurrent = JSON.stringify(preview.variables) === JSON.stringify(request)
  const previewed = isCurrent ? preview.data : undefined

  function read(): void {
    preview.mutate(request, {
      onError: (error) => setAskedIds([...askedIds, ...vaultIdsIn(toFailure(error).problems)]),
    })
  }

  async function submit(): Promise<void> {
    const { clusterId } = await call('inventory.import', {
      ...request,
      storePasswords,
      fingerprint: previewed?.fingerprint,
    })
    await navigate({ to: objectPath({ id: clusterId, type: 'cluster' }, 'inventory') })
  }

  return (
    <FormDialog
      title="Import an inventory"
      submitLabel="Import"
      size={800}
      disabled={!previewed}
      onSubmit={submit}
      onClose={onClose}
      footer={
        <Button
          variant={previewed ? 'default' : undefined}
          onClick={read}
          loading={preview.isPending}
          disabled={sources.length === 0 || (!cluster && !name.trim())}
        >
          Preview
        </Button>
      }
    >
      {!cluster && (
        <TextInput
          label="Cluster name"
          data-autofocus
          value={name}
          onChange={(event) => setName(event.currentTarget.value)}
        />
      )}
      <SourcesField label="Sources" {...{ paths, setPaths, runDynamic, setRunDynamic }} />
      <VaultFields ids={askedIds} value={vaultPasswords} onChange={setVaultPasswords} />
      {askedIds.length > 0 && (
        <Checkbox
          label="Store the vault passwords, rather than ask at each launch"
          checked={storePasswords}
          onChange={(event) => setStorePasswords(event.currentTarget.checked)}
        />
      )}
      {isCurrent && <Failure error={preview.error} />}
      {previewed && <Difference preview={previewed} />}
    </FormDialog>
  )
}
