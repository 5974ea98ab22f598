import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useApi } from '../ui/api.ts'
import { Facts } from '../ui/detail-pane.tsx'
import { Notice } from '../ui/failure.tsx'
import { Status } from '../ui/status.tsx'

const COMMANDS = {
  'Debian, Ubuntu': 'sudo apt install ansible-core',
  'Fedora, RHEL': 'sudo dnf install ansible-core',
  macOS: 'brew install ansible',
  Anywhere: 'pipx install ansible-core',
}

export function MissingAnsibleLink(): ReactNode {
  if (useApi('settings.get', {}).data?.ansible !== null) return null
  return (
    <Link to="/settings" className="sidebar-link">
      <Status status="ignored" label="Ansible is missing" />
    </Link>
  )
}

export function HowToGetAnsible(): ReactNode {
  const facts = Object.entries(COMMANDS).map(([system, command]) => [
    system,
    <code key={system} className="mono">
      {command}
    </code>,
  ])
  return (
    <Notice tone="warning" title="Ansible was not found">
      <p>
        Runs and connection tests need ansible-core 2.14 or later; everything else works without it. Install it and
        search again, or choose where it is.
      </p>
      <Facts facts={Object.fromEntries(facts)} />
    </Notice>
  )
}
