import { Checkbox, Stack } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { IconRoute } from '@tabler/icons-react'
import { useNavigate } from '@tanstack/react-router'
import { useState, type ReactNode } from 'react'
import type { Input } from '../../shared/contract/index.ts'
import { toFailure, type Problem } from '../../shared/problem.ts'
import { PlanGraph } from '../graph/plan-graph.tsx'
import { RoutingPreview } from '../nodes/routing-preview.tsx'
import { PluginChoice } from '../plugins/plugin-choice.tsx'
import { call, useApi } from '../ui/api.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { Notice } from '../ui/failure.tsx'
import { FormDialog } from '../ui/form-dialog.tsx'
import { Pending } from '../ui/loaded.tsx'
import { runPath } from '../ui/paths.ts'
import { ConsoleChanges } from './console-changes.tsx'
import classes from './launch-dialog.module.css'
import { ResumeDifferences } from './resume-differences.tsx'

export type Request = Input<'runs.preview'>['request']

const TYPING_PAUSE_MS = 200

interface LaunchDialogProps {
  title: string
  /** Null until there is enough to plan with. */
  request: Request | null
  /** A text that the operator must acknowledge. */
  disclaimer?: string | null
  /** The plan can be shown, but the form lacks something that a launch needs. */
  incomplete?: boolean
  /** Above the plan. */
  notice?: ReactNode
  /** At the left of the buttons. */
  footer?: ReactNode
  onClose: () => void
  /** The form beside the plan, given what the planner found wrong with it. */
  form?: (problems: Problem[]) => ReactNode
}

/** The one way to launch anything: a form, the plan that it leads to, and a button that runs exactly that plan. */
export function LaunchDialog({
  title,
  request: given,
  disclaimer,
  incomplete,
  notice,
  footer,
  onClose,
  form,
}: LaunchDialogProps): ReactNode {
  const navigate = useNavigate()
  const [acknowledged, setAcknowledged] = useState(false)
  const [split, setSplit] = useState(false)
  const [check, setCheck] = useState(false)
  /** Kept apart from the plan, so that the choice can be undone when the plugins refuse it. */
  const [pluginsOf, setPluginsOf] = useState<number | null>(null)
  const takesPlugins = given?.kind === 'action' || given?.kind === 'operations'
  const request = takesPlugins && pluginsOf !== null ? { ...given, withPlugins: true } : given
  const typed = JSON.stringify(request)
  const [settled] = useDebouncedValue(typed, TYPING_PAUSE_MS)
  const previewed = JSON.parse(settled) as Request | null
  const preview = useApi('runs.preview', previewed && { request: previewed, split, check }, { keepPrevious: true })
  const ready = preview.error ? undefined : preview.data
  const problems = preview.error ? toFailure(preview.error).problems : []
  const needsSplit = problems.some(({ field }) => field === 'split')
  const clusterId = pluginsOf ?? ready?.plan.clusterId ?? null
  const isCurrent = typed === settled && !preview.isPlaceholderData
  const onlyAsCheck = !check && !preview.isPlaceholderData && ready?.plan.check === true

  async function launch(): Promise<void> {
    const { runId } = await call('runs.launch', { request: request!, split, check, fingerprint: ready!.fingerprint })
    await navigate({ to: runPath(runId) })
  }

  function plan(): ReactNode {
    if (ready) return <PlanGraph plan={ready.plan} />
    if (!form || needsSplit || problems.length === 0 || problems.some(({ field }) => !field))
      return <Pending error={preview.error} />
    const text = problems
      .slice(0, 5)
      .map(({ field, message }, index) => <div key={index}>{`${field}: ${message}`}</div>)
    return <EmptyState icon={IconRoute} title="Complete the form to see the plan" text={text} />
  }

  return (
    <FormDialog
      title={title}
      size={form ? 1180 : 900}
      submitLabel={ready?.plan.check ? 'Run check' : 'Run'}
      disabled={incomplete || !request || !ready || !isCurrent || (Boolean(disclaimer) && !acknowledged)}
      footer={footer}
      onSubmit={launch}
      onClose={onClose}
    >
      <div className={classes.columns}>
        {form && <div className={classes.form}>{form(problems)}</div>}
        <Stack gap="xs" className={classes.preview}>
          {notice}
          {ready && <ResumeDifferences plan={ready.plan} />}
          {takesPlugins && clusterId !== null && (
            <PluginChoice
              clusterId={clusterId}
              checked={pluginsOf !== null}
              onChange={(checked) => setPluginsOf(checked ? clusterId : null)}
            />
          )}
          {ready?.plan.warnings.map((warning) => (
            <Notice key={warning} tone="warning" title={warning} />
          ))}
          <div className={classes.plan}>{plan()}</div>
          {(split || needsSplit) && (
            <Checkbox
              label="Split steps among instance groups"
              description="Each gets a job limited to its hosts, so run_once, serial and plays on localhost apply once in each."
              checked={split}
              onChange={(event) => setSplit(event.target.checked)}
            />
          )}
          {ready && <RoutingPreview plan={ready.plan} />}
          {ready && <ConsoleChanges plan={ready.plan} />}
          {disclaimer && (
            <Notice tone="warning" title={disclaimer}>
              <Checkbox
                mt={6}
                label="I understand"
                checked={acknowledged}
                onChange={(event) => setAcknowledged(event.target.checked)}
              />
            </Notice>
          )}
          <Checkbox
            label="Dry run: show what would change"
            checked={check || onlyAsCheck}
            disabled={onlyAsCheck}
            onChange={(event) => setCheck(event.target.checked)}
          />
          <strong role="status">{ready?.reach ?? '\u00A0'}</strong>
        </Stack>
      </div>
    </FormDialog>
  )
}
