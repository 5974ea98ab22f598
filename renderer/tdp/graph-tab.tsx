import { Badge, Button, Group, Menu, Popover } from '@mantine/core'
import { IconAlertTriangle, IconChevronDown } from '@tabler/icons-react'
import { Link } from '@tanstack/react-router'
import { type ReactNode, useMemo, useState } from 'react'
import type { TdpOverview } from '../../shared/contract/tdp.ts'
import type { Step } from '../../shared/plan.ts'
import type { Problem } from '../../shared/problem.ts'
import type { Run } from '../../shared/run.ts'
import { hasEnded } from '../../shared/status.ts'
import type { Selection } from '../../shared/tdp.ts'
import { counted } from '../../shared/words.ts'
import { PlanGraph, type StepCommand } from '../graph/plan-graph.tsx'
import type { Progress } from '../graph/progress.ts'
import { RunStatus } from '../runs/run-status.tsx'
import { ApplyChanges } from '../tdp-variables/apply-changes.tsx'
import { useApi } from '../ui/api.ts'
import { ProblemList } from '../ui/failure.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { runPath } from '../ui/paths.ts'
import { nodeProgress } from './node-progress.ts'
import { PlanDialog } from './plan-dialog.tsx'
import { ResumeButton } from '../runs/resume-button.tsx'
import { SettingsDialog } from './settings-dialog.tsx'

type Plan = (selection: Selection) => void

export function GraphTab({ clusterId }: { clusterId: number }): ReactNode {
  return (
    <Loaded query={useApi('tdp.get', { clusterId })}>{(overview) => <Workspace {...{ clusterId, overview }} />}</Loaded>
  )
}

/** The graph shows a run while it is under way, and after it has failed. */
function useProgress(overview: TdpOverview, run: Run | undefined): Progress | undefined {
  const shown =
    run?.kind === 'operations' && (!hasEnded(run.status) || run.status === 'failed') ? { runId: run.id } : null
  const [plan, steps] = [useApi('runs.plan', shown).data, useApi('runs.steps', shown).data]
  return useMemo(() => plan && steps && nodeProgress(overview, plan.steps, steps), [overview, plan, steps])
}

function commandsOf({ operations }: TdpOverview, step: Step, plan: Plan): StepCommand[] {
  const alone = operations.filter(({ node, noop }) => node === step.id && !noop)
  return [
    { label: 'Run up to here', perform: () => plan({ type: 'dag', targets: [step.id] }) },
    { label: 'Run from here', perform: () => plan({ type: 'dag', sources: [step.id] }) },
    ...alone.map(({ name }) => ({
      label: name === step.id ? 'Run only this' : name.endsWith('_stop') ? 'Stop' : 'Restart',
      perform: () => plan({ type: 'ops', operations: [name] }),
    })),
  ]
}

function SpecialActions({ overview, plan }: { overview: TdpOverview; plan: Plan }): ReactNode {
  const special = overview.operations.filter(({ node }) => node === null)
  if (special.length === 0) return null
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button variant="default" rightSection={<IconChevronDown size={14} />}>
          Special actions
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah="60vh" style={{ overflowY: 'auto' }}>
        {special.map(({ name }) => (
          <Menu.Item key={name} onClick={() => plan({ type: 'ops', operations: [name] })}>
            {name}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  )
}

function Warnings({ warnings }: { warnings: Problem[] }): ReactNode {
  if (warnings.length === 0) return null
  return (
    <Popover width={560} position="bottom-start">
      <Popover.Target>
        <Button variant="subtle" flex="none" leftSection={<IconAlertTriangle size={14} color="var(--warning)" />}>
          {counted(warnings.length, 'warning')}
        </Button>
      </Popover.Target>
      <Popover.Dropdown>
        <ProblemList problems={warnings} />
      </Popover.Dropdown>
    </Popover>
  )
}

function Workspace({ clusterId, overview }: { clusterId: number; overview: TdpOverview }): ReactNode {
  const run = useApi('runs.list', { clusterId, limit: 1 }).data?.runs[0]
  const progress = useProgress(overview, run)
  const [selection, plan] = useState<Selection>()
  const [setting, setSetting] = useState(false)
  const stale = useMemo(() => new Set(overview.staleNodes), [overview])
  return (
    <>
      <div className="toolbar">
        <span className="muted truncate">{overview.collections.map(({ name }) => name).join(' + ')}</span>
        <Warnings warnings={overview.warnings} />
        <Group gap="xs" ml="auto" wrap="nowrap" flex="none">
          {run && (
            <>
              <Link to={runPath(run.id)} className="link truncate" style={{ maxWidth: 220 }}>
                #{run.id} {run.title}
              </Link>
              <RunStatus run={run} />
              <ResumeButton run={run} />
            </>
          )}
          <Button variant="default" onClick={() => setSetting(true)}>
            Settings
          </Button>
          <SpecialActions overview={overview} plan={plan} />
          <Button variant={stale.size > 0 ? 'default' : undefined} onClick={() => plan({ type: 'dag' })}>
            Deploy…
          </Button>
          {stale.size > 0 && <ApplyChanges clusterId={clusterId} />}
        </Group>
      </div>
      <PlanGraph
        plan={overview.graph}
        progress={progress}
        badge={(stepIds) =>
          stepIds.some((id) => stale.has(id)) && (
            <Badge c="var(--warning)" bg="var(--surface)" bd="1px solid var(--warning)">
              stale
            </Badge>
          )
        }
        commands={(step) => commandsOf(overview, step, plan)}
      />
      {selection && <PlanDialog clusterId={clusterId} selection={selection} onClose={() => plan(undefined)} />}
      {setting && <SettingsDialog clusterId={clusterId} overview={overview} onClose={() => setSetting(false)} />}
    </>
  )
}
