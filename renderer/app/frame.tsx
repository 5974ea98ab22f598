import { Notifications } from '@mantine/notifications'
import { Outlet } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { Confirmations } from '../ui/confirm.tsx'
import { features } from './features.ts'
import classes from './frame.module.css'
import { Sidebar } from './sidebar.tsx'

export function Frame(): ReactNode {
  return (
    <div className={classes.frame}>
      <Sidebar />
      <main className={classes.main}>
        <Outlet />
      </main>
      {features.map(({ Overlay }, index) => Overlay && <Overlay key={index} />)}
      <Confirmations />
      <Notifications position="bottom-right" limit={4} />
    </div>
  )
}
