import type { ReactNode } from 'react'
import { useApi } from '../ui/api.ts'
import { Facts } from '../ui/detail-pane.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { Section } from '../ui/page.tsx'
import { BackupButton } from './backup-dialogs.tsx'
import { LogRetention } from './log-retention.tsx'

const KEY_PLACES = {
  keychain: "In this system's keychain.",
  file: 'In a file of the data directory that only you can read. Whoever can copy the whole directory can read its secrets.',
}

export function DataSection(): ReactNode {
  return (
    <Section
      title="Data"
      description="Passwords and other secrets are stored encrypted."
      actions={
        <>
          <BackupButton />
          <BackupButton restores />
        </>
      }
    >
      <Loaded query={useApi('settings.get', {})}>
        {({ dataDir, keyLocation, knownHostsFile }) => (
          <Facts
            facts={{
              'Data directory': <span className="mono">{dataDir}</span>,
              'Encryption key': KEY_PLACES[keyLocation],
              'Host keys': <span className="mono">{knownHostsFile}</span>,
              'Keep logs': <LogRetention />,
            }}
          />
        )}
      </Loaded>
    </Section>
  )
}
