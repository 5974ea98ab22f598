import { Kbd, UnstyledButton } from '@mantine/core'
import { useHotkeys, useOs } from '@mantine/hooks'
import { IconSearch } from '@tabler/icons-react'
import { lazy, Suspense, useState, type ReactNode } from 'react'

const Palette = lazy(async () => ({ default: (await import('./palette.tsx')).Palette }))

export function PaletteButton(): ReactNode {
  const [opened, setOpened] = useState(false)
  const isMac = useOs() === 'macos'
  // Leaving from under another dialog would lose what was typed there.
  useHotkeys([['mod+K', () => document.querySelector('[role=dialog]') ?? setOpened(true)]], [], true)
  return (
    <>
      <UnstyledButton className="sidebar-link" px={8} fz="inherit" onClick={() => setOpened(true)}>
        <IconSearch size={16} stroke={1.75} aria-hidden />
        Search
        <Kbd size="xs" ml="auto" aria-hidden>
          {isMac ? '⌘K' : 'Ctrl K'}
        </Kbd>
      </UnstyledButton>
      <Suspense>{opened && <Palette onClose={() => setOpened(false)} />}</Suspense>
    </>
  )
}
