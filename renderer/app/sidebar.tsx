import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import logo from '../../resources/icons/icon.svg'
import { PaletteButton } from '../palette/palette-button.tsx'
import type { SidebarEntry } from '../ui/feature.ts'
import { features } from './features.ts'
import classes from './frame.module.css'
import { ThemeMenu } from './theme-menu.tsx'

const entries = features.flatMap((feature) => feature.sidebar ?? []).sort((left, right) => left.order - right.order)

export function Sidebar(): ReactNode {
  return (
    <nav className={classes.sidebar} aria-label="Main">
      <div className={classes.brand}>
        <img src={logo} alt="" width={22} height={22} />
        <span>Windlass</span>
        <ThemeMenu />
      </div>
      <div className={classes.entries}>
        <PaletteButton />
        {entries.map((entry) => (
          <Entry key={entry.to} {...entry} />
        ))}
      </div>
    </nav>
  )
}

function Entry({ label, to, icon: Icon, Below }: SidebarEntry): ReactNode {
  return (
    <>
      <Link to={to} className="sidebar-link" activeOptions={{ exact: to === '/' || Below !== undefined }}>
        <Icon size={16} stroke={1.75} aria-hidden />
        {label}
      </Link>
      {Below && (
        <div className={classes.below}>
          <Below />
        </div>
      )}
    </>
  )
}
