import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { startLab } from '../../e2e/lab/lab.ts'
import { insertObjects } from '../topology/objects.ts'
import { ansibles, play, sshStore } from './testing/play.ts'

const site = (tasks: string) => `- { hosts: all, gather_facts: false, tasks: [${tasks}] }`

test.each(ansibles)(
  "with $label, a small file is piped, and a project's own module is not taken for a shared one",
  async ({ executable }) => {
    const lab = await startLab({ hosts: 1 })
    onTestFinished(lab.stop)
    const { variables, home } = lab.host('h1')
    const store = sshStore()
    const [id] = insertObjects(store, [{ type: 'host', name: 'h1' }])
    const job = {
      executable,
      verbosity: 3,
      hosts: [{ id: id!, name: 'h1' }],
      inventory: { all: { hosts: { h1: variables } } },
    }
    const gather = '{ setup: { gather_subset: ["!all", "!min", platform] } }'
    const first = await play({ 'site.yml': site(`${gather}, { copy: { content: é, dest: ~/small } }`) }, job, { store })
    expect(first.status).toBe('success')
    expect(first.log).toContain('dd of=')
    expect(readFileSync(join(home, 'small'), 'utf8')).toBe('é')

    const library = `#!/usr/bin/python
from ansible.module_utils.basic import AnsibleModule
AnsibleModule({}).exit_json(msg="the project's own")`
    const second = await play(
      {
        'site.yml': site('{ ansible.builtin.setup: { gather_subset: ["!all", "!min"] } }, { stat: {} }'),
        'library/stat.py': library,
      },
      job,
      { store },
    )
    expect(second.events.findLast(({ type }) => type === 'result')).toMatchObject({ message: "the project's own" })
  },
  120_000,
)
