import type { PluginJob } from '../adcm-plugins/plugin.ts'
import { withAdcmPlugins } from '../adcm-plugins/session.ts'
import type { PlaybookJob } from '../ansible/playbook-job.ts'
import { maskReport } from '../ansible/playbook-output.ts'
import type { PlaybookOutcome } from '../ansible/verdict.ts'
import type { Execution } from './executors.ts'
import { runPlaced } from './placed-playbook.ts'

/** Runs a playbook that may call ADCM's plugins. A secret that it stores is masked in its log from then on. */
export function runAdcmPlaybook(plain: PlaybookJob, facts: PluginJob, execution: Execution): Promise<PlaybookOutcome> {
  const { log } = execution
  return withAdcmPlugins(facts, plain, (job, maskStored) =>
    runPlaced(job, execution, {
      output: (text) => log.write(maskStored(text)),
      event: (event) => log.event({ ...event, ...maskReport(event, maskStored) }),
    }),
  )
}
