import type { ComponentType } from 'react'
import type { ObjectDetail } from '../../shared/contract/clusters.ts'
import { ConfigPanel } from '../config/config-panel.tsx'
import { GroupsTab, groupTypesOf } from '../host-groups/groups-tab.tsx'
import { FactsTab } from '../hosts/facts-tab.tsx'
import { HistoryTab } from '../hosts/history-tab.tsx'
import { HostTable } from '../hosts/host-table.tsx'
import { ImportsTab } from '../imports/imports-tab.tsx'
import { InventoryTab } from '../inventory/inventory-tab.tsx'
import { RoutingTab } from '../nodes/routing-tab.tsx'
import { PluginsTab } from '../plugins/plugins-tab.tsx'
import { RunTable } from '../runs/run-table.tsx'
import { StatusTab } from '../tdp-variables/status-tab.tsx'
import { VariablesTab } from '../tdp-variables/variables-tab.tsx'
import { GraphTab } from '../tdp/graph-tab.tsx'
import { UpgradesTab } from '../upgrades/upgrades-tab.tsx'
import { MappingTab } from './mapping/mapping-editor.tsx'
import { Overview } from './overview.tsx'
import { ComponentsTab, ServicesTab } from './services-tab.tsx'

interface ObjectTab {
  /** The last part of its path. */
  id: string
  label: string
  shownFor: (object: ObjectDetail) => boolean
  Panel: ComponentType<{ object: ObjectDetail }>
}

const isAdcmCluster = ({ type, prototype }: ObjectDetail): boolean => type === 'cluster' && prototype !== null
const isTdpCluster = ({ clusterKind }: ObjectDetail): boolean => clusterKind === 'tdp'

/** The tabs of every object's page, in order. */
export const objectTabs: ObjectTab[] = [
  { id: 'graph', label: 'Graph', shownFor: isTdpCluster, Panel: ({ object }) => <GraphTab clusterId={object.id} /> },
  { id: 'overview', label: 'Overview', shownFor: () => true, Panel: Overview },
  { id: 'status', label: 'Status', shownFor: isTdpCluster, Panel: ({ object }) => <StatusTab clusterId={object.id} /> },
  {
    id: 'variables',
    label: 'Variables',
    shownFor: isTdpCluster,
    Panel: ({ object }) => <VariablesTab clusterId={object.id} />,
  },
  { id: 'services', label: 'Services', shownFor: isAdcmCluster, Panel: ServicesTab },
  { id: 'components', label: 'Components', shownFor: ({ type }) => type === 'service', Panel: ComponentsTab },
  {
    id: 'hosts',
    label: 'Hosts',
    shownFor: ({ type }) => type !== 'host',
    Panel: ({ object }) => <HostTable owner={object} />,
  },
  {
    id: 'inventory',
    label: 'Inventory',
    shownFor: (object) => object.type === 'cluster' && !isAdcmCluster(object),
    Panel: ({ object }) => <InventoryTab clusterId={object.id} />,
  },
  { id: 'mapping', label: 'Mapping', shownFor: isAdcmCluster, Panel: MappingTab },
  {
    id: 'configuration',
    label: 'Configuration',
    shownFor: ({ prototype }) => prototype?.hasConfig === true,
    Panel: ({ object }) => <ConfigPanel objectId={object.id} />,
  },
  { id: 'imports', label: 'Imports', shownFor: ({ hasImports }) => hasImports, Panel: ImportsTab },
  { id: 'host-groups', label: 'Host groups', shownFor: (object) => groupTypesOf(object).length > 0, Panel: GroupsTab },
  { id: 'routing', label: 'Routing', shownFor: ({ type }) => type === 'cluster', Panel: RoutingTab },
  {
    id: 'plugins',
    label: 'Plugins',
    shownFor: ({ type }) => type === 'cluster',
    Panel: ({ object }) => <PluginsTab clusterId={object.id} />,
  },
  { id: 'facts', label: 'Facts', shownFor: ({ type }) => type === 'host', Panel: FactsTab },
  { id: 'history', label: 'History', shownFor: ({ type }) => type === 'host', Panel: HistoryTab },
  {
    id: 'upgrades',
    label: 'Upgrades',
    shownFor: (object) => isAdcmCluster(object) || object.type === 'provider',
    Panel: UpgradesTab,
  },
  {
    id: 'runs',
    label: 'Runs',
    shownFor: () => true,
    Panel: ({ object: { id, type } }) =>
      type === 'cluster' ? <RunTable clusterId={id} /> : <RunTable objectId={id} />,
  },
]
