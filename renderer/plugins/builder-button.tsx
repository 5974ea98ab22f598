import { Button } from '@mantine/core'
import { IconHammer } from '@tabler/icons-react'
import { useState, type ReactNode } from 'react'
import { BuilderDialog } from './builder-dialog.tsx'

export function BuilderButton(): ReactNode {
  const [open, setOpen] = useState(false)
  return (
    <>
      <Button variant="default" leftSection={<IconHammer size={14} />} onClick={() => setOpen(true)}>
        Plugin builder
      </Button>
      {open && <BuilderDialog onClose={() => setOpen(false)} />}
    </>
  )
}
