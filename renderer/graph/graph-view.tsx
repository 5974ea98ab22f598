import { useElementSize } from '@mantine/hooks'
import { IconCircleDashed } from '@tabler/icons-react'
import { ReactFlowProvider } from '@xyflow/react'
import type { ReactNode } from 'react'
import { EmptyState } from '../ui/empty-state.tsx'
import { Pending } from '../ui/loaded.tsx'
import { Canvas } from './canvas.tsx'
import { columnsIn } from './geometry.ts'
import classes from './graph.module.css'
import type { LayoutRequest } from './layout-worker.ts'
import { useLayout } from './use-layout.ts'

type GraphViewProps = Omit<LayoutRequest, 'columns'> & { focusId: string | null }

export function GraphView(props: GraphViewProps): ReactNode {
  const { ref, width, height } = useElementSize()
  return (
    <div ref={ref} className={classes.view}>
      <div>{width > 0 && <SizedGraph {...props} width={width} height={height} />}</div>
    </div>
  )
}

function SizedGraph({
  width,
  height,
  focusId,
  ...request
}: GraphViewProps & { width: number; height: number }): ReactNode {
  const { layout, error } = useLayout({ ...request, columns: columnsIn(width) })
  if (!layout) return <Pending error={error} />
  if (layout.boxes.length === 0)
    return <EmptyState icon={IconCircleDashed} title="No step of this plan does any work" />
  return (
    <ReactFlowProvider>
      <Canvas layout={layout} width={width} height={height} focusId={focusId} />
    </ReactFlowProvider>
  )
}
