import { Button } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { IconTerminal2 } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { CommandDialog, FactsDialog } from './ad-hoc-dialogs.tsx'

export function CommandButton({ hostIds }: { hostIds: number[] }): ReactNode {
  const [opened, { open, close }] = useDisclosure()
  return (
    <>
      <Button variant="default" leftSection={<IconTerminal2 size={14} aria-hidden />} onClick={open}>
        Run a command
      </Button>
      {opened && <CommandDialog hostIds={hostIds} onClose={close} />}
    </>
  )
}

export function FactsButton({ hostIds }: { hostIds: number[] }): ReactNode {
  const [opened, { open, close }] = useDisclosure()
  return (
    <>
      <Button variant="default" onClick={open}>
        Gather facts
      </Button>
      {opened && <FactsDialog hostIds={hostIds} onClose={close} />}
    </>
  )
}
