import { Button } from '@mantine/core'
import { IconPackage, IconPlayerPlay, IconTopologyStar3 } from '@tabler/icons-react'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import logo from '../../resources/icons/icon.svg'
import { DemoButton } from '../demo/demo-button.tsx'
import classes from './home.module.css'

const stages = [
  {
    Icon: IconPackage,
    title: 'Load a bundle',
    text: 'A folder or archive that describes services and the playbooks that deploy them.',
  },
  {
    Icon: IconTopologyStar3,
    title: 'Shape a cluster',
    text: 'Add hosts and services, place components on hosts, and set the configuration.',
  },
  {
    Icon: IconPlayerPlay,
    title: 'Preview and run',
    text: 'See the exact plan as a graph, launch it, and read each step’s log as it runs.',
  },
]

export function Welcome(): ReactNode {
  return (
    <div className={classes.welcome}>
      <img src={logo} alt="" width={52} height={52} />
      <h2>Welcome to Windlass</h2>
      <p className="muted">Deploy and run clusters with Ansible, from this machine. No server, no account.</p>
      <div className={classes.starts}>
        <Button size="sm" component={Link} to="/bundles">
          Load a bundle
        </Button>
        <DemoButton />
      </div>
      <ol className={classes.stages}>
        {stages.map(({ Icon, title, text }) => (
          <li key={title}>
            <Icon size={20} stroke={1.5} aria-hidden />
            <strong>{title}</strong>
            <span className="muted">{text}</span>
          </li>
        ))}
      </ol>
    </div>
  )
}
