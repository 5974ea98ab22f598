import { load } from 'js-yaml'
import assert from 'node:assert/strict'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { connect } from '../../electron/api/connection.ts'
import { interleaved, timed, type Benchmark } from './harness.ts'

const PARAMETERS_EACH = 100
const ACTIONS_EACH = 10
const KINDS = [
  ['string', 'some text'],
  ['integer', '8080'],
  ['boolean', 'true'],
  ['float', '0.75'],
  ['list', '[one, two]'],
]

function repeated(count: number, write: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => write(index)).join('')
}

function parameter(index: number): string {
  const [type, fallback] = KINDS[index % KINDS.length]!
  return `    - name: parameter_${index}\n      type: ${type}\n      default: ${fallback}\n`
}

function action(index: number): string {
  return `    action_${index}:
      display_name: Action ${index}
      description: Runs the playbook on every host
      type: job
      script: site.yaml
      script_type: ansible
      states:
        available: [created]
        on_success: installed
`
}

function definition(services: number): string {
  const service = (index: number): string =>
    `- type: service\n  name: service_${index}\n  version: 1\n` +
    `  config:\n${repeated(PARAMETERS_EACH, parameter)}  actions:\n${repeated(ACTIONS_EACH, action)}`
  return `- type: cluster\n  name: generated\n  version: 1\n${repeated(services, service)}`
}

export const benchmark: Benchmark = async (size) => {
  const [services, rounds] = size === 'tiny' ? [2, 1] : [50, size === 'full' ? 31 : 11]
  const scratch = mkdtempSync(join(tmpdir(), 'windlass-bench-'))
  const [path, text] = [join(scratch, 'bundle'), definition(services)]
  mkdirSync(path)
  writeFileSync(join(path, 'config.yaml'), text)
  writeFileSync(join(path, 'site.yaml'), '[]\n')
  const { call, close } = connect(join(scratch, 'data'))
  let version = 0

  async function loadThroughConsole(): Promise<number> {
    // Another version each time, so that no earlier copy can be used again.
    writeFileSync(join(path, 'config.yaml'), text.replace('version: 1', `version: ${++version}`))
    return timed(() => call('bundles.load', { path }))
  }

  try {
    await call('bundles.list', {})
    const firstLoad = await loadThroughConsole()
    const medians = await interleaved(rounds, { windlass: loadThroughConsole, jsYaml: () => timed(() => load(text)) })
    const stored = await call('bundles.list', {})
    const { prototypes } = await call('bundles.get', { bundleId: stored.at(-1)!.id })
    const parameters = prototypes.reduce((sum, { parameterCount }) => sum + parameterCount, 0)
    const actions = prototypes.flatMap((prototype) => prototype.actions).length
    assert.deepEqual(
      [stored.length, parameters, actions],
      [version, services * PARAMETERS_EACH, services * ACTIONS_EACH],
    )
    return {
      method: 'Validating and storing a bundle through the console, divided by a bare js-yaml parse of its definition',
      ratio: medians.windlass / medians.jsYaml,
      medians,
      firstLoad,
      parameters,
      actions,
      bytes: text.length,
    }
  } finally {
    await close('stop-runs')
    rmSync(scratch, { recursive: true, force: true })
  }
}
