import { Button } from '@mantine/core'
import { IconFolderOpen, IconPackage } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { chooseBundle } from './loading.ts'

export function LoadButtons({ quiet = false }: { quiet?: boolean }): ReactNode {
  return (
    <>
      <Button
        variant={quiet ? 'default' : undefined}
        leftSection={<IconFolderOpen size={14} />}
        onClick={() => void chooseBundle('folder')}
      >
        Load a folder
      </Button>
      <Button variant="default" leftSection={<IconPackage size={14} />} onClick={() => void chooseBundle('file')}>
        Load an archive
      </Button>
    </>
  )
}
