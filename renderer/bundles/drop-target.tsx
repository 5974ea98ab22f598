import { useWindowEvent } from '@mantine/hooks'
import { IconPackageImport } from '@tabler/icons-react'
import { useState, type ReactNode } from 'react'
import { EmptyState } from '../ui/empty-state.tsx'
import classes from './drop-target.module.css'
import { LoadDialog } from './load-dialog.tsx'
import { startLoading } from './loading.ts'

/** A folder or archive dropped anywhere on the window is loaded as a bundle. */
export function DropTarget(): ReactNode {
  const [dragging, setDragging] = useState(false)
  useWindowEvent('dragenter', (event) => setDragging(event.dataTransfer?.types.includes('Files') ?? false))
  return (
    <>
      {dragging && (
        <div
          className={classes.target}
          onDragOver={(event) => event.preventDefault()}
          onDragLeave={() => setDragging(false)}
          onDrop={(event) => {
            event.preventDefault()
            setDragging(false)
            const file = event.dataTransfer.files[0]
            if (file) startLoading({ path: window.windlass.pathOfDroppedFile(file) })
          }}
        >
          <EmptyState
            icon={IconPackageImport}
            title="Drop to load the bundle"
            text="A folder, or a tar archive of one."
          />
        </div>
      )}
      <LoadDialog />
    </>
  )
}
