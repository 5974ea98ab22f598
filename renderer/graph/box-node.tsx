import { ActionIcon } from '@mantine/core'
import {
  type Icon,
  IconBrandPython,
  IconCircleDashed,
  IconDots,
  IconHourglass,
  IconPlayerPlay,
  IconPower,
  IconSettings,
  IconSitemap,
  IconStack2,
} from '@tabler/icons-react'
import { Handle, type Node, type NodeProps, Position } from '@xyflow/react'
import { type MouseEvent, type ReactNode, use } from 'react'
import type { StepType } from '../../shared/plan.ts'
import { describeSettled } from '../../shared/resume.ts'
import { hasEnded } from '../../shared/status.ts'
import { counted } from '../../shared/words.ts'
import { Status, statusLooks } from '../ui/status.tsx'
import { Elapsed } from '../ui/time.tsx'
import classes from './graph.module.css'
import type { Box } from './outline.ts'
import { combinedStatus, reachOf, statusOf, stepTypeNames } from './progress.ts'
import { type Scene, SceneContext } from './scene.ts'

export type BoxNodeType = Node<{ box: Box }, 'box'>

const typeIcons: Record<StepType, Icon> = {
  ansible: IconPlayerPlay,
  internal: IconSettings,
  reboot: IconPower,
  python: IconBrandPython,
  sleep: IconHourglass,
  run: IconSitemap,
  noop: IconCircleDashed,
}

export function BoxNode({ data: { box } }: NodeProps<BoxNodeType>): ReactNode {
  const scene = use(SceneContext)!
  const { highlighted, selectedId, progress } = scene
  return (
    <div
      className={classes.box}
      data-fold={box.fold !== null || undefined}
      data-state={progress && combinedStatus(box.stepIds.map((id) => statusOf(progress, id)))}
      data-selected={(selectedId !== null && box.stepIds.includes(selectedId)) || undefined}
      data-faded={(highlighted && !box.stepIds.some((id) => highlighted.has(id))) || undefined}
    >
      <Handle type="target" position={Position.Left} isConnectable={false} />
      {box.fold === null ? (
        <StepFace stepId={box.stepIds[0]!} scene={scene} />
      ) : (
        <FoldFace fold={box.fold} stepIds={box.stepIds} scene={scene} />
      )}
      <span className={classes.badge}>{scene.badge?.(box.stepIds)}</span>
      <Handle type="source" position={Position.Right} isConnectable={false} />
    </div>
  )
}

/** A long title loses its middle, since names such as `yarn_timeline_server_start` differ at the end. */
function Title({ text }: { text: string }): ReactNode {
  const cut = text.length > 20 ? text.search(/[_ ][^_ ]{1,10}$/) : -1
  return (
    <span className={classes.title}>
      <span className="truncate">{cut < 0 ? text : text.slice(0, cut)}</span>
      <span>{cut >= 0 && text.slice(cut)}</span>
    </span>
  )
}

function StepFace({ stepId, scene }: { stepId: string; scene: Scene }): ReactNode {
  const step = scene.steps.get(stepId)
  // The layout of the previous plan stays on show until the next one is ready.
  if (!step) return null
  const status = step.settled?.status ?? (scene.progress && statusOf(scene.progress, stepId))
  const { startedAt = null, endedAt = null, waitingFor } = scene.progress?.get(stepId) ?? {}
  const TypeIcon = typeIcons[step.type]
  const words = status ? [waitingFor ? 'Waiting' : statusLooks[status].word] : [stepTypeNames[step.type], reachOf(step)]
  const caption = step.settled ? describeSettled(step.settled) : words.filter(Boolean).join(' · ')

  function openMenu(event: MouseEvent): void {
    event.preventDefault()
    const { left, bottom } = event.currentTarget.getBoundingClientRect()
    if (step && scene.hasMenu(step)) scene.openMenu(step, { x: left, y: bottom })
  }

  return (
    <>
      <button
        type="button"
        className={classes.face}
        title={step.title}
        aria-pressed={scene.selectedId === stepId}
        onClick={() => scene.select(stepId)}
        onContextMenu={openMenu}
      >
        <span className={classes.icon} aria-hidden>
          {status ? <Status status={status} iconOnly /> : <TypeIcon size={16} stroke={1.75} />}
        </span>
        <Title text={step.title} />
        <span className={classes.caption}>
          {caption}
          {startedAt !== null && step.type !== 'noop' && (
            <>
              {' '}
              · <Elapsed from={startedAt} to={endedAt} />
            </>
          )}
        </span>
      </button>
      {scene.hasMenu(step) && (
        <ActionIcon size="xs" className={classes.more} aria-label={`Menu of ${step.title}`} onClick={openMenu}>
          <IconDots size={14} />
        </ActionIcon>
      )}
    </>
  )
}

function FoldFace({
  fold,
  stepIds,
  scene: { progress, unfold },
}: {
  fold: string
  stepIds: string[]
  scene: Scene
}): ReactNode {
  const statuses = progress && stepIds.map((id) => statusOf(progress, id))
  const status = statuses && combinedStatus(statuses)
  const done = statuses?.filter((each) => hasEnded(each) && each !== 'skipped').length
  return (
    <button
      type="button"
      className={classes.face}
      title={`Unfold ${fold}`}
      aria-expanded={false}
      onClick={() => unfold(fold)}
    >
      <span className={classes.icon} aria-hidden>
        {status ? <Status status={status} iconOnly /> : <IconStack2 size={16} stroke={1.75} />}
      </span>
      <Title text={fold} />
      <span className={classes.caption}>
        {status && `${status === 'queued' && done ? 'Waiting' : statusLooks[status].word} · ${done} of `}
        {counted(stepIds.length, 'step')}
      </span>
    </button>
  )
}
