import { Checkbox, Input, Stack } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import { pendingLicences, type LicenceScope } from '../../shared/contract/licences.ts'
import { call, useApi } from '../ui/api.ts'
import { LicenceText } from './licence-text.tsx'

interface Licences {
  /** The texts that are still to be accepted, each with its checkbox. */
  fields: ReactNode
  agreed: boolean
  /** Call it just before the change that needs them. */
  accept: () => Promise<void>
}

export function useLicences(bundleId: number | undefined, scope: LicenceScope): Licences {
  const { data } = useApi('licences.list', bundleId === undefined ? null : { bundleId })
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set())
  const pending = pendingLicences(data ?? [], scope)
  const hashes = pending.map(({ sha256 }) => sha256)
  return {
    fields: pending.map((licence) => (
      <Stack key={licence.sha256} gap={6}>
        <Input.Label labelElement="div">Licence of {licence.displayName}</Input.Label>
        <LicenceText licence={licence} />
        <Checkbox
          label={`I accept the licence of ${licence.displayName}`}
          checked={ticked.has(licence.sha256)}
          onChange={() => setTicked(ticked.symmetricDifference(new Set([licence.sha256])))}
        />
      </Stack>
    )),
    agreed: hashes.every((hash) => ticked.has(hash)),
    async accept() {
      if (hashes.length > 0) await call('licences.accept', { bundleId: bundleId!, hashes })
    },
  }
}
