import type { Value } from '../../../../shared/value.ts'
import { writeYaml } from '../../../formats/yaml/write.ts'

/** By operation. One without `after` is outside the DAG, and one without `hosts` has no playbook. */
export type Outline = Record<string, { after?: string[]; hosts?: string; tasks?: Value[] }>

export function collectionFiles(outline: Outline): Record<string, string> {
  const operations = Object.entries(outline)
  const entries = operations.flatMap(([name, { after, hosts }]) =>
    after ? { name, depends_on: after, noop: !hosts } : [],
  )
  const playbooks = operations.flatMap(([name, { hosts, tasks = [] }]) =>
    hosts ? [[`playbooks/${name}.yml`, writeYaml([{ hosts, gather_facts: false, tasks }])]] : [],
  )
  return {
    'tdp_lib_dag/all.yml': writeYaml(entries),
    'tdp_vars_defaults/.keep': '',
    'playbooks/.keep': '',
    ...Object.fromEntries(playbooks),
  }
}
