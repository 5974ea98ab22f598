import type { ReactNode } from 'react'
import type { Output } from '../../shared/contract/index.ts'
import type { Found } from '../../shared/contract/search.ts'
import { ActionDialog } from '../actions/action-dialog.tsx'
import { features } from '../app/features.ts'
import { chooseBundle } from '../bundles/loading.ts'
import { CreateClusterDialog } from '../clusters/create-cluster-dialog.tsx'
import { CommandDialog, FactsDialog } from '../hosts/ad-hoc-dialogs.tsx'
import { AddHostsDialog } from '../hosts/add-hosts-dialog.tsx'
import { CreateProviderDialog } from '../providers/create-provider-dialog.tsx'
import { CreateTdpDialog } from '../tdp/create-dialog.tsx'
import { PlanDialog } from '../tdp/plan-dialog.tsx'
import { TemplateLaunchDialog } from '../templates/template-launch-dialog.tsx'
import { useApi } from '../ui/api.ts'
import { objectPath, runPath } from '../ui/paths.ts'

export type Dialog = (onClose: () => void) => ReactNode

export interface Entry {
  label: string
  /** What tells it from its namesakes. */
  context?: string
  /** One word at the right, such as "host" or "action". */
  kind: string
  /** Why it cannot be chosen now. */
  obstacle?: string
  effect: { to: string } | { dialog: Dialog } | { run: () => unknown }
}

const page = ({ label, to }: { label: string; to: string }): Entry => ({ label, kind: 'page', effect: { to } })
const creating = (label: string, dialog: Dialog): Entry => ({ label, kind: 'command', effect: { dialog } })

export const standingEntries: Entry[] = [
  ...features
    .flatMap(({ sidebar = [] }) => sidebar)
    .sort((left, right) => left.order - right.order)
    .map(page),
  page({ label: 'Instance groups', to: '/nodes/groups' }),
  page({ label: 'Audit log', to: '/settings/audit' }),
  creating('Create a cluster', (onClose) => <CreateClusterDialog onClose={onClose} />),
  creating('Create a TDP cluster', (onClose) => <CreateTdpDialog onClose={onClose} />),
  creating('Create a provider', (onClose) => <CreateProviderDialog onClose={onClose} />),
  creating('Add hosts', (onClose) => <AddHostsDialog clusterId={undefined} providerId={undefined} onClose={onClose} />),
  { label: 'Load a bundle folder', kind: 'command', effect: { run: () => chooseBundle('folder') } },
  { label: 'Load a bundle archive', kind: 'command', effect: { run: () => chooseBundle('file') } },
]

function pathOf({ type, id }: Found): string {
  if (type === 'run') return runPath(id)
  return type === 'bundle' || type === 'template' || type === 'workflow' ? `/${type}s/${id}` : objectPath({ id, type })
}

export function entryOf(found: Found): Entry {
  return { label: found.name, context: found.context, kind: found.type, effect: { to: pathOf(found) } }
}

function LaunchTemplate({ templateId, onClose }: { templateId: number; onClose: () => void }): ReactNode {
  const template = useApi('templates.list', {}).data?.find(({ id }) => id === templateId)
  return template && <TemplateLaunchDialog template={template} onClose={onClose} />
}

export function templateLaunch({ id, name }: Found): Entry {
  const dialog: Dialog = (onClose) => <LaunchTemplate templateId={id} onClose={onClose} />
  return { label: 'Launch', context: name, kind: 'action', effect: { dialog } }
}

export function actionsOf({ object, clusterName, isTdp, actions }: Output<'search.targets'>[number]): Entry[] {
  const { id } = object
  const context = clusterName === null ? object.name : `${clusterName} / ${object.name}`
  const entry = (label: string, dialog: Dialog, obstacle?: string): Entry => ({
    label,
    context,
    kind: 'action',
    obstacle,
    effect: { dialog },
  })
  const planning = (label: string, type: 'dag' | 'reconfigure'): Entry =>
    entry(label, (onClose) => <PlanDialog clusterId={id} selection={{ type }} onClose={onClose} />)
  const ofHost = [
    entry('Run a command', (onClose) => <CommandDialog hostIds={[id]} onClose={onClose} />),
    entry('Gather facts', (onClose) => <FactsDialog hostIds={[id]} onClose={onClose} />),
  ]
  return [
    ...actions.map((action) =>
      entry(
        action.displayName,
        (onClose) => <ActionDialog objectId={id} action={action} onClose={onClose} />,
        action.obstacles[0]?.reason,
      ),
    ),
    ...(isTdp ? [planning('Deploy', 'dag'), planning('Reconfigure', 'reconfigure')] : []),
    ...(object.type === 'host' ? ofHost : []),
  ]
}
