import type { Icon } from '@tabler/icons-react'
import type { ComponentType } from 'react'

export interface SidebarEntry {
  label: string
  to: string
  icon: Icon
  /** Lower comes first. */
  order: number
  /** Links nested under the entry, each with the class `sidebar-link`. */
  Below?: ComponentType
}

/** What a folder of `renderer/` adds to the window. Its `routes.ts` exports one, named `feature`. */
export interface Feature {
  /** By path, such as `/runs/$id` or `/clusters/$id/{-$tab}`. A page's code loads when it is first needed. */
  pages: Record<string, () => Promise<ComponentType>>
  sidebar?: SidebarEntry[]
  /** Mounted on every page, such as a drop target. */
  Overlay?: ComponentType
}
