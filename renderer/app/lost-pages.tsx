import { Button } from '@mantine/core'
import { IconBug, IconMapOff } from '@tabler/icons-react'
import { type ErrorComponentProps, Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { messageOf } from '../../shared/problem.ts'
import { EmptyState } from '../ui/empty-state.tsx'
import { Page } from '../ui/page.tsx'

export function BrokenPage({ error }: ErrorComponentProps): ReactNode {
  return (
    <Page title="Error">
      <EmptyState icon={IconBug} title="This page could not be shown" text={messageOf(error)}>
        <Button variant="default" onClick={() => location.reload()}>
          Reload the window
        </Button>
      </EmptyState>
    </Page>
  )
}

export function MissingPage(): ReactNode {
  return (
    <Page title="Not found">
      <EmptyState icon={IconMapOff} title="There is no such page">
        <Button variant="default" component={Link} to="/">
          Go to Home
        </Button>
      </EmptyState>
    </Page>
  )
}
