import { existsSync, mkdirSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { keyText, lookUp } from '../../../shared/value.ts'
import type { PluginJob } from '../../adcm-plugins/plugin.ts'
import type { PlaybookJob } from '../../ansible/playbook-job.ts'
import type { Script } from '../../bundles/adcm/model.ts'
import { logOf } from '../../internal-scripts/script.ts'
import { revisionMark } from '../../topology/config/applied.ts'
import { getObject } from '../../topology/objects.ts'
import { isReboot, scriptOrder } from '../reboot/reboot-script.ts'
import type { ActiveJob, ActiveRun, Work } from '../run-kind.ts'
import { buildExtraVars, scratchDirOf } from './extra-vars.ts'
import { Handover } from './handover.ts'
import { buildInventory } from './inventory.ts'
import { applyScript } from './rehearsal.ts'
import { readScope } from './scope.ts'
import type { ActionState } from './state.ts'
import { withJobFiles } from './templates.ts'

/** What ADCM sets for a bundle that brings no `ansible.cfg`. */
const ADCM_DEFAULTS = { ANSIBLE_DEPRECATION_WARNINGS: 'False', ANSIBLE_SSH_RETRIES: '3' }

function pythonPath(root: string): Record<string, string> {
  return { PYTHONPATH: ['./pmod', join(root, 'pmod'), process.env.PYTHONPATH].filter(Boolean).join(delimiter) }
}

function playbookJob({ store, id: runId, state }: ActiveRun<ActionState>, script: Script, job: ActiveJob): PlaybookJob {
  const { root, launchForm } = state
  const scope = readScope(store, state.ownerId, state.deletedOwner)
  const [filesDir, task] = [join(job.privateDir, 'files'), `task.${runId}`]
  const handover = new Handover(filesDir)
  const inventory = buildInventory(store, scope, state, handover)
  const extraVars = buildExtraVars(store, {
    ...job,
    root,
    owner: scope.owner,
    targetHostId: state.targetHostId,
    actionName: state.action.name,
    script: { ...script, params: withJobFiles(script.params, filesDir, task) },
    verbose: state.verbose,
    config: launchForm && handover.convert(task, launchForm),
  })
  handover.writeFiles()
  mkdirSync(scratchDirOf(job.privateDir), { recursive: true })
  const tags = lookUp(script.params, 'ansible_tags')
  return {
    projectDir: root,
    playbooks: [join(root, script.script)],
    inventory,
    extraVars,
    hosts: scope.hosts.map(({ id, name }) => ({ id, name })),
    tags: tags ? keyText(tags) : undefined,
    verbosity: state.verbose ? 4 : 0,
    env: { ...pythonPath(root), ...(existsSync(join(root, 'ansible.cfg')) ? {} : ADCM_DEFAULTS) },
    secrets: [...handover.secrets],
  }
}

function pluginJob(run: ActiveRun<ActionState>, jobId: number): PluginJob {
  const { store, id: runId } = run
  const { action, ownerId, deletedOwner, targetHostId } = run.state
  const owner = deletedOwner ?? getObject(store, ownerId)
  const ownerDeleted = (): void => run.saveState({ ...run.state, deletedOwner: owner })
  return { store, runId, jobId, action, owner, targetHostId, startMark: revisionMark(store), ownerDeleted }
}

function applyInternal(run: ActiveRun<ActionState>, script: Script): string[] {
  const outcome = applyScript(run.store, run.state, script)
  if (outcome.delta) run.saveState({ ...run.state, delta: outcome.delta })
  return logOf(script.script, outcome)
}

/** The inventory and variables are built anew for each script, since an earlier one may have changed them. */
export function prepareScript(run: ActiveRun<ActionState>, script: Script, job: ActiveJob): Work {
  const { root, ownerId, deletedOwner } = run.state
  if (isReboot(script))
    return { type: 'reboot', order: scriptOrder(script, readScope(run.store, ownerId, deletedOwner), run.state) }
  switch (script.type) {
    case 'ansible':
      return { type: 'ansible', job: playbookJob(run, script, job), adcm: pluginJob(run, job.id) }
    case 'python':
      return { type: 'python', script: join(root, script.script), cwd: root, env: pythonPath(root), secrets: [] }
    case 'internal':
      return { type: 'internal', apply: () => applyInternal(run, script) }
  }
}
